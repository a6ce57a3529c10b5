// The whom command. docs/command.md describes it.
#include <exception>
#include <string>
#include <vector>

#include "commands/commands.hpp"
#include "errors.hpp"
#include "output/console.hpp"
#include "system/system.hpp"

namespace {

constexpr int failure_status = 1;
constexpr int usage_status = 2;

bool run_command(const cli::Options& options) {
  if (options.help || options.version) {
    cli::write_stdout(options.help ? cli::get_help_text(options.command) : "whom " WHOM_VERSION_STRING "\n");
    return true;
  }
  switch (options.command) {
    case cli::Command::resolve: return cli::run_resolve(options);
    case cli::Command::rewrite: return cli::run_rewrite(options);
    case cli::Command::entities: return cli::run_entities(options);
    case cli::Command::quotes: return cli::run_quotes(options);
    case cli::Command::network: return cli::run_network(options);
    case cli::Command::teach: return cli::run_teach(options);
    case cli::Command::explain: return cli::run_explain(options);
    case cli::Command::memory: return cli::run_memory(options);
    case cli::Command::eval: return cli::run_eval(options);
    default:
      throw cli::UsageError(
          "expected a command: resolve, rewrite, entities, quotes, network, explain, teach, memory or eval");
  }
}

}  // namespace

int main(int count, char** arguments) {
  try {
    const std::vector<std::string> utf8_arguments = cli::os::initialize_process(count, arguments);
    return run_command(cli::parse_options({utf8_arguments.begin(), utf8_arguments.end()})) ? 0 : failure_status;
  } catch (const cli::UsageError& error) {
    cli::print_error(std::string(error.what()) + " (see whom --help)");
    return usage_status;
  } catch (const std::exception& error) {
    cli::print_error(error.what());
    return failure_status;
  }
}
