//! Lets this crate's tests and examples start with a Lockstep that is not on the loader's path.
fn main() {
    let folder = std::env::var("DEP_LOCKSTEP_LIBDIR").expect("lockstep-sys sets it");
    println!("cargo:rerun-if-changed=build.rs");
    println!("cargo:rustc-link-arg=-Wl,-rpath,{folder}");
}
