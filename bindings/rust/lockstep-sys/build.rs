//! Finds an installed Lockstep through pkg-config.
use std::process::Command;

fn main() {
    for variable in ["PKG_CONFIG_PATH", "PKG_CONFIG_LIBDIR"] {
        println!("cargo:rerun-if-env-changed={variable}");
    }
    let wanted = concat!("lockstep >= ", env!("CARGO_PKG_VERSION"));
    let found = Command::new("pkg-config").args(["--print-errors", "--variable=libdir", wanted]).output();
    let found = found.expect("cannot run pkg-config");
    assert!(
        found.status.success(),
        "install Lockstep, and add its lib/pkgconfig to PKG_CONFIG_PATH:\n{}",
        String::from_utf8_lossy(&found.stderr)
    );
    // pkg-config escapes the spaces in a path.
    let folder = String::from_utf8(found.stdout).expect("the path is not UTF-8").trim_end().replace("\\ ", " ");
    println!("cargo:rustc-link-search=native={folder}");
    println!("cargo:rustc-link-lib=dylib=lockstep");
    println!("cargo:rustc-link-arg=-Wl,-rpath,{folder}");
    println!("cargo:libdir={folder}");
}
