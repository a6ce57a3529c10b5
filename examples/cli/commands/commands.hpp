// The subcommands. Each returns whether it succeeded, or throws `CommandError`.
#pragma once

#include "../options.hpp"

namespace cli {

bool run_resolve(const Options& options);
bool run_rewrite(const Options& options);
bool run_entities(const Options& options);
bool run_quotes(const Options& options);
bool run_network(const Options& options);
bool run_teach(const Options& options);
bool run_explain(const Options& options);
bool run_memory(const Options& options);
bool run_eval(const Options& options);

}  // namespace cli
