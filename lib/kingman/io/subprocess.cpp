#include "kingman/io/subprocess.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <utility>

#include "kingman/error.hpp"
#include "kingman/io/cell.hpp"
#include "kingman/number/interrupt.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration)

namespace kingman {
namespace {

constexpr std::size_t kTailSize = 2000;

std::array<std::atomic<pid_t>, 64> running_groups;

void replace_running_group(pid_t old_group, pid_t new_group) {
  for (auto& slot : running_groups) {
    if (pid_t expected = old_group; slot.compare_exchange_strong(expected, new_group)) return;
  }
}

void close_end(int& end) {
  if (end >= 0) close(std::exchange(end, -1));
}

struct Pipe {
  int read_end = -1;
  int write_end = -1;

  Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
      throw LimitError(fmt::format("cannot make a pipe: {}", std::strerror(errno)));
    }
    read_end = ends[0];
    write_end = ends[1];
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    close_end(read_end);
    close_end(write_end);
  }
};

/// A program in a process group of its own, so that one signal ends all that it started.
class Child {
 public:
  Child(const std::vector<std::string>& command, const std::array<int, 3>& streams) {
    if (command.empty()) throw InputError("no command to run");
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
    words.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < 3; ++stream) {
      posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(
        &attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    const int error = posix_spawnp(&id_, words[0], &actions, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
      throw InputError(fmt::format("cannot run {}: {}", command[0], std::strerror(error)));
    }
    replace_running_group(0, id_);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (id_ > 0) finish();
  }

  /// It leaves the process unreaped, so that its id still names the group for finish().
  bool has_exited() const {
    siginfo_t info{};
    return waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
  }

  /// Ends the group and returns the wait status.
  int finish() {
    kill(-id_, SIGKILL);
    kill(id_, SIGKILL);  // it may have left the group
    replace_running_group(id_, 0);
    int status = 0;
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
    }
    id_ = 0;
    return status;
  }

 private:
  pid_t id_ = 0;
};

/// Hands on one block of what is waiting; false if there is none. Closes the pipe at its end.
bool forward(int& end, const std::function<void(std::string_view)>& take) {
  if (end < 0) return false;
  std::array<char, 1U << 16U> block;
  const ssize_t size = read(end, block.data(), block.size());
  if (size == 0) close_end(end);
  if (size > 0) take({block.data(), static_cast<std::size_t>(size)});
  return size > 0;
}

/// The last lines that are not blank, as one.
std::string last_words(std::string_view text) {
  std::string words;
  for (int lines = 0; lines < 3 && !text.empty();) {
    const std::size_t start = text.find_last_of("\r\n") + 1;
    const std::string line(trimmed(text.substr(start)));
    text = text.substr(0, start == 0 ? 0 : start - 1);
    if (line.empty()) continue;
    if (lines++ > 0) words.insert(0, " | ");
    words.insert(0, line);
  }
  return words;
}

}  // namespace

std::string ProcessResult::description() const {
  const std::string ending =
      timed_out     ? "did not finish in time"
      : signal != 0 ? fmt::format("crashed with signal {} ({})", signal, strsignal(signal))
                    : fmt::format("exited with code {}", exit_code);
  const std::string words = last_words(error_tail);
  return words.empty() ? ending : ending + ": " + words;
}

ProcessResult run_process(const std::vector<std::string>& command,
                          const std::function<std::string()>& input,
                          const std::function<void(std::string_view)>& output,
                          double timeout_seconds) {
  // Our copy of the input's read end stays open, so a write never raises SIGPIPE.
  Pipe in;
  Pipe out;
  Pipe errors;
  Child child(command, {in.read_end, out.write_end, errors.write_end});
  close_end(out.write_end);
  close_end(errors.write_end);
  for (const int end : {in.write_end, out.read_end, errors.read_end}) {
    fcntl(end, F_SETFL, O_NONBLOCK);
  }

  ProcessResult result;
  const auto keep_tail = [&tail = result.error_tail](std::string_view bytes) {
    tail += bytes;
    if (tail.size() > kTailSize) tail.erase(0, tail.size() - kTailSize);
  };
  std::string piece;
  std::size_t sent = 0;
  const auto start = std::chrono::steady_clock::now();
  const auto is_late = [&] {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    return elapsed.count() > timeout_seconds;
  };
  while (!child.has_exited() && !(result.timed_out = is_late())) {
    checkpoint();
    if (in.write_end >= 0 && sent == piece.size()) {
      piece = input();
      sent = 0;
      if (piece.empty()) close_end(in.write_end);
    }
    std::array<pollfd, 3> ends = {
        {{in.write_end, POLLOUT, 0}, {out.read_end, POLLIN, 0}, {errors.read_end, POLLIN, 0}}};
    poll(ends.data(), ends.size(), out.read_end < 0 ? 1 : 50);
    if (ends[0].revents != 0) {
      const ssize_t size = write(in.write_end, piece.data() + sent, piece.size() - sent);
      if (size > 0) sent += static_cast<std::size_t>(size);
    }
    forward(out.read_end, output);
    forward(errors.read_end, keep_tail);
  }
  // A filter that the program started may still be passing on its last lines.
  for (pollfd end{out.read_end, POLLIN, 0};
       !result.timed_out && out.read_end >= 0 && poll(&end, 1, 100) != 0;) {
    forward(out.read_end, output);
    result.timed_out = is_late();
  }
  const int status = child.finish();
  forward(errors.read_end, keep_tail);
  if (WIFEXITED(status)) result.exit_code = WEXITSTATUS(status);
  if (WIFSIGNALED(status) && !result.timed_out) result.signal = WTERMSIG(status);
  return result;
}

ProcessResult run_process(const std::vector<std::string>& command, std::string input,
                          std::string& output, double timeout_seconds) {
  return run_process(
      command, [&] { return std::exchange(input, {}); },
      [&](std::string_view bytes) { output += bytes; }, timeout_seconds);
}

void end_running_processes() {
  for (const auto& slot : running_groups) {
    if (const pid_t group = slot.load(); group > 0) kill(-group, SIGKILL);
  }
}

}  // namespace kingman
