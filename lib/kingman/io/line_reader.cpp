#include "kingman/io/line_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "kingman/error.hpp"
#include "kingman/number/interrupt.hpp"

namespace kingman {
namespace {

constexpr std::size_t kBlockSize = std::size_t{1} << 16U;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

[[noreturn]] void cannot_read(const std::string& name) {
  throw InputError(fmt::format("cannot read {}: {}", name, std::strerror(errno)));
}

}  // namespace

LineReader LineReader::from_file(const std::string& path) {
  LineReader reader;
  reader.name_ = path == "-" ? "standard input" : path;
  if (path == "-") {
    reader.file_.reset(stdin, [](std::FILE*) {});
  } else {
    std::FILE* file = std::fopen(path.c_str(), "rbe");
    if (file == nullptr) cannot_read(path);
    reader.file_.reset(file, [](std::FILE* open) { std::fclose(open); });
  }
  return reader;
}

LineReader LineReader::from_text(std::string text, std::string name) {
  LineReader reader;
  reader.buffer_ = std::move(text);
  reader.name_ = std::move(name);
  return reader;
}

bool LineReader::fill() {
  if (position_ < buffer_.size()) return true;
  if (!file_ || std::feof(file_.get()) != 0) return false;
  checkpoint();
  buffer_.resize(kBlockSize);
  buffer_.resize(std::fread(buffer_.data(), 1, kBlockSize, file_.get()));
  position_ = 0;
  if (std::ferror(file_.get()) != 0) cannot_read(name_);
  return !buffer_.empty();
}

bool LineReader::read_line(std::string& line) {
  line.clear();
  if (after_carriage_return_ && fill() && buffer_[position_] == '\n') ++position_;
  after_carriage_return_ = false;
  if (!fill()) return false;
  while (fill()) {
    const auto start = buffer_.begin() + static_cast<std::ptrdiff_t>(position_);
    const auto end = std::find_if(start, buffer_.end(),
                                  [](char c) { return c == '\n' || c == '\r' || c == '\0'; });
    line.append(start, end);
    position_ += static_cast<std::size_t>(end - start);
    if (end == buffer_.end()) continue;
    if (*end == '\0') {
      throw InputError(name_ +
                       " is not UTF-8 text (it may be UTF-16, a workbook or compressed): "
                       "save it as CSV or plain text in UTF-8");
    }
    after_carriage_return_ = *end == '\r';
    ++position_;
    break;
  }
  // Joined files have a mark at the start of each part.
  while (line.starts_with(kByteOrderMark)) line.erase(0, kByteOrderMark.size());
  return true;
}

bool LineReader::next() {
  if (!ahead_.empty()) {
    line_ = std::move(ahead_.front());
    ahead_.pop_front();
  } else if (!read_line(line_)) {
    return false;
  }
  ++line_number_;
  return true;
}

const std::string* LineReader::peek(std::size_t ahead) {
  while (ahead_.size() <= ahead) {
    std::string line;
    if (!read_line(line)) return nullptr;
    ahead_.push_back(std::move(line));
  }
  return &ahead_[ahead];
}

}  // namespace kingman
