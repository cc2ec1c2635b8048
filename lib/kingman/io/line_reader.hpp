#pragma once

#include <cstdio>
#include <deque>
#include <memory>
#include <string>
#include <string_view>

namespace kingman {

/// Streams the lines of UTF-8 text, without a byte-order mark or line ends (LF, CRLF or CR).
/// A file that cannot be read, or is not such text, is an InputError.
class LineReader {
 public:
  /// "-" is standard input.
  static LineReader from_file(const std::string& path);
  /// `name` is for messages.
  static LineReader from_text(std::string text, std::string name);

  /// Moves to the next line; false at the end.
  bool next();
  const std::string& line() const { return line_; }
  /// The number of line(), from 1.
  long line_number() const { return line_number_; }
  /// The line that `ahead` + 1 calls of next() would reach, or null. It consumes nothing.
  const std::string* peek(std::size_t ahead = 0);

  const std::string& name() const { return name_; }

 private:
  LineReader() = default;
  bool fill();
  bool read_line(std::string& line);

  std::shared_ptr<std::FILE> file_;
  std::string name_;
  std::string buffer_;
  std::size_t position_ = 0;
  bool after_carriage_return_ = false;
  std::deque<std::string> ahead_;
  std::string line_;
  long line_number_ = 0;
};

}  // namespace kingman
