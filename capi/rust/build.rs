//! Compiles the C shim, without exceptions, RTTI or the C++ runtime.

use std::fs;

fn main() {
    for name in ["native/whom.hpp", "native/whom.h", "native/whom.cpp"] {
        println!("cargo:rerun-if-changed={name}");
        // Without symlinks, git checks out a one-line file that holds the link's target.
        assert!(
            fs::read_to_string(name).is_ok_and(|source| source.contains('\n')),
            "{name} must be a symbolic link into the repository; clone with `git -c core.symlinks=true clone`"
        );
    }
    let mut build = cc::Build::new();
    build.cpp(true).std("c++17").cpp_link_stdlib(None).file("native/whom.cpp");
    if !build.get_compiler().is_like_msvc() {
        build.flag("-fno-exceptions").flag("-fno-rtti");
    }
    build.compile("whom");
}
