//! Gives the Windows program its icon and its name.

fn main() {
    println!("cargo::rerun-if-changed=packaging/shiftboss.ico");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let mut resources = winresource::WindowsResource::new();
        resources
            .set_icon("packaging/shiftboss.ico")
            .set("ProductName", "Shiftboss")
            .set("FileDescription", "Shiftboss");
        // It needs a resource compiler, and the game plays as well without.
        if let Err(why) = resources.compile() {
            println!("cargo::warning=The program will have no icon: {why}");
        }
    }
}
