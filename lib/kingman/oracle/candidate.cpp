#include "kingman/oracle/candidate.hpp"

#include <fmt/format.h>

#include <utility>

#include "kingman/error.hpp"
#include "kingman/io/cell.hpp"
#include "kingman/io/escape.hpp"
#include "kingman/io/writer.hpp"
#include "kingman/oracle/tolerance.hpp"
#include "kingman/tables/spec.hpp"

namespace kingman {
namespace {

constexpr std::size_t kRowsPerBlock = 4096;
constexpr std::size_t kMaxLineLength = 100'000;

/// Spells rows of one statistic as `eval` does, without the value.
class Questions {
 public:
  explicit Questions(const Results& results)
      : results_(results), rest_(results.rows), stat_(results.site(rest_.front().site).stat) {
    for (const ParameterInfo* parameter : parameters_of(results.entry(), {&stat_, 1})) {
      for (RowSpan rest = rest_; !rest.empty();) {
        if (!parameter->is_set(results.site(take_site(rest).front().site).parameters)) continue;
        parameters_.push_back(parameter);
        break;
      }
    }
  }

  std::vector<Column> columns() const { return key_columns(parameters_, takes_outcome(stat_)); }

  bool is_done() const { return rest_.empty(); }

  Rows next_block() {
    Rows block;
    for (std::size_t size = 0; !is_done() && size < kRowsPerBlock;) {
      const RowSpan rows = take_site(rest_, kRowsPerBlock);
      const Site site = results_.site(rows.front().site);
      Cells shared{std::string(results_.entry().name), std::string(stat_name(stat_))};
      for (const ParameterInfo* parameter : parameters_)
        shared.push_back(parameter->text(site.parameters));
      if (!site.x.empty()) shared.push_back(vector_text(site.x));
      for (const ResultRow& row : rows) {
        for (const std::string& cell : shared) block.add(cell);
        if (results_.has_outcomes(stat_)) block.add(std::to_string(row.x));
      }
      size += rows.size();
    }
    return block;
  }

 private:
  const Results& results_;
  RowSpan rest_;
  Stat stat_;
  std::vector<const ParameterInfo*> parameters_;
};

/// Output that shows the candidate to be of no use, which ends it.
struct BadOutput : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Gives each line of a program's output to the next row.
class AnswerTaker {
 public:
  explicit AnswerTaker(Results& results) : results_(results) {}

  std::size_t count() const { return count_; }

  void take(std::string_view bytes) {
    for (const char byte : bytes) {
      if (byte == '\n') {
        end_line();
      } else if (byte != '\r') {
        text_ += byte;
      }
    }
    if (text_.size() > kMaxLineLength) {
      throw BadOutput(fmt::format("printed a line of over {} characters", kMaxLineLength));
    }
  }

  void end_line() {
    const std::string line = std::exchange(text_, {});
    const std::string_view text = trimmed(line);
    ++line_;
    if (text.empty() || (count_ == 0 && normal_heading(text) == "value")) return;
    if (count_ == results_.rows.size()) {
      throw BadOutput(
          fmt::format("printed too many lines: more than the {} rows that it was given", count_));
    }
    ResultRow& row = results_.rows[count_];
    row.line = line_;
    try {
      results_.set_value(row, normal_number(text));
    } catch (const Error& error) {
      throw BadOutput(
          fmt::format("must print one number a line, but on line {}, {}", line_, error.what()));
    }
    ++count_;
  }

 private:
  Results& results_;
  std::string text_;
  std::uint32_t line_ = 0;
  std::size_t count_ = 0;
};

Answers run_program(const std::vector<std::string>& command, double timeout_seconds,
                    Results& results) {
  Questions questions(results);
  StringOutput input;
  const auto writer = make_writer(Format::csv, input);
  writer->begin(questions.columns());
  const auto next_input = [&] {
    while (input.text.empty() && !questions.is_done()) {
      writer->write(questions.next_block());
      if (questions.is_done()) writer->end();
    }
    return std::exchange(input.text, {});
  };
  AnswerTaker answers(results);
  ProcessResult result;
  try {
    result = run_process(
        command, next_input, [&](std::string_view bytes) { answers.take(bytes); }, timeout_seconds);
    if (result.succeeded()) answers.end_line();  // else the last line may be cut short
  } catch (const BadOutput& error) {
    return {answers.count(), std::string("the candidate ") + error.what()};
  }

  const std::size_t count = answers.count();
  const std::size_t wanted = results.rows.size();
  if (count == wanted && result.succeeded()) return {count};
  std::string problem =
      result.succeeded()
          ? fmt::format("the candidate printed too few lines: {} for {} rows", count, wanted)
          : fmt::format("after {} of {} rows, the candidate {}", count, wanted,
                        ending(result, timeout_seconds));
  if (count < wanted)
    problem += "; the first row left is " + results.row_flags(results.rows[count]);
  return {count, problem};
}

Answers run_function(const CandidateFunction& function, Results& results) {
  Questions questions(results);
  std::size_t count = 0;
  while (!questions.is_done()) {
    Table block;
    block.begin(questions.columns());
    block.write(questions.next_block());
    const std::vector<double> values = function(block);
    if (values.size() != block.row_count()) {
      return {count, fmt::format("the candidate gave {} values for {} rows", values.size(),
                                 block.row_count())};
    }
    for (const double value : values) {
      ResultRow& row = results.rows[count++];
      row.line = static_cast<std::uint32_t>(count);
      results.set_value(row, fmt::format("{:.16e}", value));
    }
  }
  return {count};
}

}  // namespace

Candidate program_candidate(std::vector<std::string> command, double timeout_seconds) {
  return [command = std::move(command), timeout_seconds](Results& results) {
    return run_program(command, timeout_seconds, results);
  };
}

Candidate function_candidate(CandidateFunction function) {
  return [function = std::move(function)](Results& results) {
    return run_function(function, results);
  };
}

double take_timeout(Flags& flags) {
  const Rational seconds = take_real(flags, "timeout").value_or(60);
  if (seconds.is_zero()) throw InputError("timeout must be positive");
  return nearest_double(seconds);
}

std::string command_line(const std::vector<std::string>& command) {
  std::string line;
  for (const std::string& word : command)
    line.append(line.empty() ? "" : " ").append(shell_word(word));
  return line;
}

std::string ending(const ProcessResult& result, double timeout_seconds) {
  return result.description() +
         (result.timed_out ? fmt::format(" (--timeout is {} s)", timeout_seconds) : "");
}

}  // namespace kingman
