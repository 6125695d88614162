//! Proves and verifies an assist that was cut from a real SP1 proof, on the GPU if there is one.
mod json;

use json::Json;
use lockstep::{verify_assist, AssistProblem, Backend, Challenger, Field, KoalaBear, Prover};

fn main() -> lockstep::Result<()> {
    let file = Json(include_str!("../../../../../examples/recursion-recorded.problem.json"));
    let problem = AssistProblem::<KoalaBear> {
        heights: file.numbers("heights"),
        z_row: file.elements("z_row"),
        z_col: file.elements("z_col"),
        z_index: file.elements("z_index"),
    };
    let mut challenger = Challenger::new();
    challenger.observe(&file.felts("transcript"));

    let backend = Backend::auto()?;
    let proof = Prover::new(backend)?.prove_assist(&problem, &mut challenger.clone())?;
    let sum = verify_assist(&problem, &proof, &mut challenger)?;
    println!("{backend:?}: accepted {} rounds, with the sum {:?}", proof.point.len(), sum.0.map(Field::canonical));
    Ok(())
}
