//! The safe crate against SP1's known answers, on the backend that the environment chooses.
#[path = "../examples/prove_recorded/json.rs"]
mod json;

use json::Json;
use lockstep::*;

macro_rules! known {
    ($stem:literal) => {
        (
            Json(include_str!(concat!("../../../../tests/data/", $stem, ".problem.json"))),
            Json(include_str!(concat!("../../../../tests/data/", $stem, ".proof.json"))),
        )
    };
}

fn transcript<F: Field>(file: Json) -> Challenger<F> {
    let mut challenger = Challenger::new();
    challenger.observe(&file.felts("transcript"));
    challenger
}

fn record<F: Field>(file: Json) -> SumcheckProof<F> {
    SumcheckProof {
        claimed_sum: file.elements("claimed_sum")[0],
        round_polynomials: file.elements("round_polynomials").chunks(3).map(|g| [g[0], g[1], g[2]]).collect(),
        point: file.elements("point"),
        final_value: file.elements("final_value")[0],
    }
}

#[track_caller]
fn assert_fails<T: std::fmt::Debug>(result: Result<T>, kind: ErrorKind, cause: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(cause), "{error:?}");
}

fn check_assist<F: Field>((file, answer): (Json, Json)) -> Result<()> {
    let mut problem = AssistProblem::<F> {
        heights: file.numbers("heights"),
        z_row: file.elements("z_row"),
        z_col: file.elements("z_col"),
        z_index: file.elements("z_index"),
    };
    let (mut proving, mut verifying) = (transcript(file), transcript(file));
    let mut prover = Prover::new(Backend::auto()?)?;
    let proof = prover.prove_assist(&problem, &mut proving)?;
    assert_eq!(proof, record(answer));

    let mut wrong = proof.clone();
    wrong.final_value = Ext::default();
    assert_fails(verify_assist(&problem, &wrong, &mut verifying), ErrorKind::Rejected, "final_value");
    wrong.point.resize(200, Ext::default());
    assert_fails(verify_assist(&problem, &wrong, &mut verifying), ErrorKind::Rejected, "200 coordinates");
    wrong.round_polynomials.resize(200, Default::default());
    assert_fails(verify_assist(&problem, &wrong, &mut verifying), ErrorKind::Rejected, "room for 128");
    assert_eq!(verify_assist(&problem, &proof, &mut verifying)?, proof.claimed_sum);
    assert_eq!(verifying, proving);

    problem.z_col.clear();
    assert_fails(prover.prove_assist(&problem, &mut proving), ErrorKind::BadInput, "z_col: too short");
    assert_eq!(proving.sample_ext(), answer.elements("next_challenge")[0]);
    Ok(())
}

/// Lockstep's challenger as the caller's own. With a salt it is a different one.
#[derive(Clone)]
struct Own<F>(Challenger<F>, Vec<F>);

impl<F: Field> Transcript<F> for Own<F> {
    fn observe_ext(&mut self, element: Ext<F>) {
        self.0.observe(&[&element.0[..], &self.1].concat());
    }

    fn sample_ext(&mut self) -> Ext<F> {
        self.0.sample_ext()
    }
}

struct Broken;

impl<F: Field> Transcript<F> for Broken {
    fn observe_ext(&mut self, _: Ext<F>) {
        std::panic::panic_any(42)
    }

    fn sample_ext(&mut self) -> Ext<F> {
        Ext::default()
    }
}

/// The steps of SP1's prover, in the caller's memory and with its challenger.
fn check_pipeline<F: Field>(
    problem: &ReductionProblem<F>,
    dense: &Buffer<F>,
    before: Challenger<F>,
    expected: &ReductionProof<F>,
) -> Result<()> {
    let backend = Backend::auto()?;
    let mut prover = Prover::new(backend)?;
    let bytes =
        prover.reduction_scratch_bytes::<F>(&problem.heights)?.max(prover.assist_scratch_bytes::<F>(&problem.heights)?);
    let mut scratch = Buffer::from_slice(backend, &vec![F::default(); bytes / 4])?;
    // SAFETY: the buffer outlives the calls.
    unsafe { prover.borrow_scratch(scratch.as_mut_ptr().cast(), bytes)? };
    let mut stacked = Buffer::from_slice(backend, &[Ext::default()])?;
    let whole = Stacking::new(expected.reduction.point.len() as u32, &mut stacked);

    let mut own = Own(before.clone(), vec![]);
    let ReducedClaim { z_col, reduction, dense_value, jagged_value } =
        prover.reduce(problem, dense.as_slice(), &mut own, Some(whole))?;
    let (heights, z_row) = (problem.heights.clone(), problem.z_row.clone());
    let assist = AssistProblem { heights, z_row, z_col: z_col.clone(), z_index: reduction.point.clone() };
    let assist = prover.prove_assist(&assist, &mut own)?;
    assert_eq!((jagged_value, stacked.to_vec()?), (assist.claimed_sum, vec![dense_value]));
    assert_eq!(&ReductionProof { z_col, reduction, dense_value, assist }, expected);

    let broken = std::panic::AssertUnwindSafe(|| prover.reduce(problem, dense.as_slice(), &mut Broken, None));
    assert_eq!(std::panic::catch_unwind(broken).unwrap_err().downcast_ref(), Some(&42));

    let mut different = Own(before, vec![F::from_canonical(7)?]);
    let proof = prover.prove_reduction(problem, dense.as_slice(), &mut different.clone())?;
    verify_reduction(problem, &proof, &mut different.clone())?;
    assert_fails(verify_reduction(problem, expected, &mut different), ErrorKind::Rejected, "round 0");
    Ok(())
}

fn check_reduction<F: Field>((file, answer): (Json, Json)) -> Result<()> {
    let (heights, padding, seed) = (file.numbers("heights"), file.numbers("padding_columns"), file.numbers("seed")[0]);
    let mut data = Vec::new();
    for (column, &height) in (0..).zip(&heights) {
        for i in (data.len() as u64..).take(height as usize) {
            let word = if padding.contains(&column) { 0 } else { (i + 1).wrapping_mul(i + seed) % u64::from(F::PRIME) };
            data.push(F::from_canonical(word as u32)?);
        }
    }
    let backend = Backend::auto()?;
    let dense = Buffer::from_slice(backend, &data)?;
    let mut prover = Prover::new(backend)?;
    let problem =
        ReductionProblem { heights, z_row: file.elements("z_row"), column_claims: file.elements("column_claims") };
    assert_eq!(prover.column_claims(&problem.heights, &problem.z_row, dense.as_slice())?, problem.column_claims);

    let mut proving = transcript(file);
    let mut proof = prover.prove_reduction(&problem, dense.as_slice(), &mut proving)?;
    let expected = ReductionProof {
        z_col: answer.elements("z_col"),
        reduction: record(answer.after("reduction")),
        dense_value: answer.elements("dense_value")[0],
        assist: record(answer.after("assist")),
    };
    assert_eq!(proof, expected);
    assert_eq!(proving.sample_ext(), answer.elements("next_challenge")[0]);
    check_pipeline(&problem, &dense, transcript(file), &expected)?;
    assert_eq!(dense.to_vec()?, data);
    assert_eq!(verify_reduction(&problem, &proof, &mut transcript(file))?, expected.dense_value);
    proof.z_col.pop();
    assert_fails(verify_reduction(&problem, &proof, &mut transcript(file)), ErrorKind::Rejected, "z_col");

    let other = if backend == Backend::Cpu { Backend::Cuda } else { Backend::Cpu };
    // SAFETY: it has no elements.
    let foreign = unsafe { DeviceSlice::from_raw_parts(other, std::ptr::null(), 0) };
    assert_fails(prover.prove_reduction(&problem, foreign, &mut proving), ErrorKind::BadInput, "dense belongs to");
    Ok(())
}

#[test]
fn assists_equal_sp1s() -> Result<()> {
    check_assist::<KoalaBear>(known!("assist/recursion-recorded"))?;
    check_assist::<BabyBear>(known!("assist/bb-medium"))
}

#[test]
fn reductions_equal_sp1s() -> Result<()> {
    check_reduction::<KoalaBear>(known!("reduce/two-rounds"))?;
    check_reduction::<BabyBear>(known!("reduce/bb-two-rounds"))
}

#[test]
fn machines_evaluate() -> Result<()> {
    let backend = Backend::auto()?;
    let case = Json(include_str!("../../../../tests/data/machine/baby-bear.json"));
    let mut coordinates = Vec::<Ext<BabyBear>>::new();
    for input in ["z_row", "z_index", "prefix_sum", "next_prefix_sum"] {
        coordinates.extend(case.elements(input).into_iter().rev().chain([Ext::default(); 5]).take(5));
    }
    let point = Buffer::from_slice(backend, &coordinates)?;
    assert_eq!(Machine::jagged().evaluate(point.as_slice(), 1, 5)?.to_vec()?, case.elements("value"));
    assert_fails(Machine::jagged().evaluate(point.as_slice(), 2, 5), ErrorKind::BadInput, "are not 2 points");

    // Over one layer, a machine that accepts a set bit is its coordinate.
    let set = Machine { inputs: 1, states: 2, initial: 0, accepting: 0b10, transitions: vec![2, 2, 1, 2] };
    assert_eq!(set.evaluate(point.as_slice(), 20, 1)?.to_vec()?, coordinates);
    Ok(())
}

#[test]
fn a_challenger_resumes_from_its_parts() -> Result<()> {
    let mut challenger = Challenger::<BabyBear>::new();
    for step in 0..40 {
        let (mut sponge, input, output) = challenger.to_parts();
        sponge[..input.len()].fill(BabyBear::default());
        assert_eq!(Challenger::from_parts(sponge, &input, &output)?, challenger);
        if step % 13 < 10 {
            challenger.observe(&[BabyBear::from_canonical(step + 1)?]);
        } else {
            challenger.sample();
        }
    }
    let zeros = [BabyBear::default(); 16];
    for (input, output) in [(8, 0), (0, 9), (1, 1)] {
        assert_fails(Challenger::from_parts(zeros, &zeros[..input], &zeros[..output]), ErrorKind::BadInput, "buffers");
    }
    Ok(())
}

#[test]
fn elements_stay_below_the_prime() -> Result<()> {
    assert_eq!(KoalaBear::from_canonical(1)?.montgomery(), 0x01ff_fffe);
    assert_eq!(BabyBear::from_canonical(BabyBear::PRIME - 1)?.canonical(), BabyBear::PRIME - 1);
    assert_fails(KoalaBear::from_canonical(KoalaBear::PRIME), ErrorKind::BadInput, "not below");
    assert_fails(BabyBear::from_montgomery(BabyBear::PRIME), ErrorKind::BadInput, "not below");
    Ok(())
}

#[test]
fn a_missing_gpu_is_an_error() -> Result<()> {
    let empty = Buffer::<KoalaBear>::from_slice(Backend::Cuda, &[]);
    if empty.is_ok() {
        assert_eq!(empty?.to_vec()?, []);
    } else {
        assert_fails(empty, ErrorKind::Unavailable, "cuda is not available");
    }
    Ok(())
}

#[test]
fn a_kernel_launches_through_sys() -> Result<()> {
    let mut table = Buffer::from_slice(Backend::auto()?, &[KoalaBear::default(); 2 * 16 * 5])?;
    let mut address = table.as_mut_ptr();
    let mut arguments = [std::ptr::addr_of_mut!(address).cast()];
    let (one, stream) = (sys::lockstep_dim3 { x: 1, y: 1, z: 1 }, std::ptr::null_mut());
    // SAFETY: the kernel writes 16 times 5 small numbers, of two words each.
    unsafe {
        let status =
            sys::lockstep_launch(sys::lockstep_transition_kernel(), one, one, arguments.as_mut_ptr(), 0, stream);
        assert_eq!(status, sys::LOCKSTEP_SUCCESS);
    }
    let first_row: Vec<_> = table.to_vec()?.iter().step_by(2).take(5).map(|word| word.montgomery()).collect();
    assert_eq!(first_row, [0, 4, 2, 4, 4]);
    Ok(())
}
