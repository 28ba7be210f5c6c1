fn main() -> std::process::ExitCode {
    ladders::internal::run()
}
