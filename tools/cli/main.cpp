#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdlib>

#include "command.hpp"
#include "console.hpp"
#include "kingman/error.hpp"
#include "kingman/io/subprocess.hpp"

namespace kingman::cli {
namespace {

enum ExitCode { kBadInput = 2, kPastLimit = 3, kCannotWrite = 4, kInternalFault = 70 };

std::vector<Command> commands() {
  std::vector<Command> all;
  all.push_back(list_command());
  all.push_back(show_command());
  all.push_back(eval_command());
  all.push_back(verify_command());
  all.push_back(infer_command());
  all.push_back(sample_command());
  all.push_back(paper_command());
  all.push_back(tables_command());
  all.push_back(check_command());
  return all;
}

void clean_up() {
  remove_unfinished_files();
  end_running_processes();
}

/// Dies of the signal, as the shell expects, but leaves nothing behind.
extern "C" void on_signal(int signal) {
  clean_up();  // NOLINT(bugprone-signal-handler): only unlink() and kill() on atomics
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// GMP and FLINT abort when memory runs out, and cannot be unwound.
void* or_give_up(void* memory) {
  if (memory != nullptr) return memory;
  clean_up();
  std::fputs("kingman: out of memory\n", stderr);
  _exit(kPastLimit);
}

void prepare_process() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGABRT}) {
    if (std::signal(signal, on_signal) == SIG_IGN && signal != SIGPIPE)
      std::signal(signal, SIG_IGN);
  }
  std::signal(SIGXFSZ, SIG_IGN);  // so that the write fails and is reported
#ifdef __GLIBC__
  // Else each block of rows returns its memory to the system, and faults it in again.
  mallopt(M_MMAP_THRESHOLD, 8 << 20);
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif

  const auto allocate = [](std::size_t size) { return or_give_up(std::malloc(size + 1)); };
  mp_set_memory_functions(
      allocate,
      [](void* old, std::size_t, std::size_t size) {
        return or_give_up(std::realloc(old, size + 1));
      },
      nullptr);
  __flint_set_memory_functions(
      allocate,
      [](std::size_t count, std::size_t size) { return or_give_up(std::calloc(count, size)); },
      [](void* old, std::size_t size) { return or_give_up(std::realloc(old, size + 1)); },
      std::free);
}

void declare(CLI::App& app, const Command& command, Arguments& arguments) {
  CLI::App* sub = app.add_subcommand(command.name, command.summary);
  if (!command.words.empty()) {
    sub->add_option("WORDS", arguments.words, command.words)->type_name("");
  }
  for (const Option& option : command.options) {
    const std::string spelling = (option.name == "output" ? "-o,--" : "--") + option.name;
    const auto store = [&arguments, &option](const std::string& text) {
      arguments.flags[option.name] = text;
    };
    if (option.placeholder.empty()) {
      sub->add_flag_callback(spelling, [store] { store(""); }, option.help);
    } else {
      sub->add_option_function<std::string>(spelling, store, option.help)
          ->type_name(option.placeholder);
    }
  }
}

int run(std::vector<std::string> words) {
  Arguments arguments;
  const auto dashes = std::find(words.begin(), words.end(), "--");
  if (dashes != words.end()) arguments.trailing.assign(dashes + 1, words.end());
  words.erase(dashes, words.end());
  if (words.empty()) throw InputError("a command is needed; `kingman --help` lists them");

  CLI::App app("Exact and correctly rounded formulas of Kingman's coalescent", "kingman");
  app.set_version_flag("--version", "kingman " KINGMAN_VERSION);
  app.require_subcommand(1);
  const std::vector<Command> all = commands();
  const auto chosen = std::find_if(all.begin(), all.end(), [&](const Command& command) {
    return command.name == words.front();
  });
  if (chosen != all.end()) {
    declare(app, *chosen, arguments);
  } else if (words.front().starts_with('-')) {
    for (const Command& command : all) app.add_subcommand(command.name, command.summary);
  } else {
    throw InputError("unknown command '" + words.front() + "'; `kingman --help` lists them");
  }
  try {
    std::reverse(words.begin(), words.end());  // CLI11 consumes from the back
    app.parse(words);
  } catch (const CLI::Success& request_for_help) {
    return app.exit(request_for_help);
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what());
  }
  if (chosen == all.end()) throw InputError("the command must come first");
  if (!arguments.trailing.empty() && !chosen->takes_trailing) {
    throw InputError(chosen->name + " takes nothing after --");
  }
  return chosen->run(std::move(arguments));
}

int fail(const std::string& message, int code) {
  report(message);
  return code;
}

}  // namespace
}  // namespace kingman::cli

int main(int argc, char** argv) {
  using namespace kingman;
  using namespace kingman::cli;
  prepare_process();
  try {
    return run({argv + 1, argv + argc});
  } catch (const InputError& error) {
    return fail(error.what(), kBadInput);
  } catch (const LimitError& error) {
    return fail(error.what(), kPastLimit);
  } catch (const WriteError& error) {
    return fail(error.what(), kCannotWrite);
  } catch (const std::bad_alloc&) {
    return fail("out of memory", kPastLimit);
  } catch (const std::exception& error) {
    return fail(std::string("internal fault, please report it: ") + error.what(), kInternalFault);
  }
}
