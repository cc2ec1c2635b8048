#include <fmt/format.h>
#include <fmt/ranges.h>

#include <chrono>
#include <cmath>
#include <cstdlib>
#include <sstream>
#include <utility>

#include "bench.hpp"
#include "kingman/error.hpp"
#include "kingman/io/subprocess.hpp"

namespace kingman::bench {
namespace {

double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) throw InputError(fmt::format("{} is not set; use tools/bench/run", name));
  return value;
}

Peer read_peer(const std::string& output) {
  std::istringstream lines(output);
  Peer peer{};
  if (!(lines >> peer.seconds)) throw Error("a peer printed no time: " + output.substr(0, 200));
  for (std::string value; lines >> value;) peer.values.push_back(value);
  return peer;
}

}  // namespace

double time_call(const std::function<void()>& call) {
  double best = HUGE_VAL;
  long batch = 1;
  for (const double end = now() + 0.5; now() < end;) {
    const double start = now();
    for (long i = 0; i < batch; ++i) call();
    const double seconds = now() - start;
    best = std::min(best, seconds / static_cast<double>(batch));
    if (seconds < 1e-3) batch *= 2;
  }
  return best;
}

Usage time_command(std::vector<std::string> command, const std::string& input) {
  const std::string name = fmt::format("{}", fmt::join(command, " "));
  if (command[0] == "kingman") command[0] = variable("KINGMAN");
  if (command[0] == "python") command[0] = variable("PYTHON");
  // A child of this process would inherit its peak memory, so GNU time starts the program.
  command.insert(command.begin(), {"time", "--quiet", "--format", "peak kilobytes: %M"});
  Usage usage{};
  std::string pending = input;
  const double start = now();
  ProcessResult result = run_process(
      command, [&] { return std::exchange(pending, ""); },
      [&](std::string_view bytes) {
        if (usage.output.size() < 16'000'000) usage.output += bytes;
      },
      600);
  usage.seconds = now() - start;
  const std::size_t mark = result.error_tail.rfind("peak kilobytes: ");
  if (result.exit_code != 0 || mark == std::string::npos) {
    result.error_tail = result.error_tail.substr(0, mark);
    throw Error(name + " " + result.description());
  }
  usage.megabytes = std::stod(result.error_tail.substr(result.error_tail.rfind(' '))) / 1000;
  return usage;
}

Peer python_peer(const std::string& script, const std::vector<std::string>& arguments) {
  std::vector<std::string> command{"python", "tools/bench/peers/" + script};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return read_peer(time_command(command).output);
}

Peer gp_peer(const std::string& script, const std::string& call) {
  return read_peer(
      time_command({"gp", "-q", "-f", "-s", "256M", "tools/bench/peers/" + script}, call + "\n")
          .output);
}

}  // namespace kingman::bench
