fn main() -> std::process::ExitCode {
    shiftboss::main()
}
