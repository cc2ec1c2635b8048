#include <fmt/format.h>

#include "console.hpp"
#include "kingman/catalog/catalog.hpp"
#include "kingman/catalog/grid.hpp"
#include "kingman/error.hpp"
#include "kingman/infer/request.hpp"
#include "kingman/law/sampler.hpp"

namespace kingman::cli {
namespace {

constexpr Count kMaxSize = 10'000'000'000;
constexpr Count kBlock = 1 << 15;

/// One variate a line, and nothing else.
class BareLines final : public RowSink {
 public:
  explicit BareLines(Output& output) : output_(output) {}

  void begin(const std::vector<Column>& /*columns*/) override {}
  void write(const Rows& rows) override {
    std::string text;
    for (std::size_t i = 0; i < rows.cell_count(); ++i) text.append(rows[i]).push_back('\n');
    output_.write(text);
  }
  void end() override {}

 private:
  Output& output_;
};

std::shared_ptr<const DiscreteLaw> law_of(const std::string& name, Flags flags) {
  const Entry& entry = find_entry(name);
  if (entry.kind != Entry::Kind::discrete) {
    throw InputError(fmt::format("sample draws from discrete laws, and {} is not one", entry.name));
  }
  flags["stat"] = "mean";  // any that takes no outcome
  const Request request = parse_request(name, std::move(flags));
  if (request.grid->size() != 1) throw InputError("sample takes one value of each parameter");
  std::ranges::for_each(request.notes, report);
  const Evaluator evaluator(entry, request.stat, grid_items(request)()->parameters);
  return std::get<std::shared_ptr<DiscreteLaw>>(evaluator.model());
}

int run_sample(Arguments arguments) {
  const Destination destination = open_destination(arguments);
  const bool is_bare =
      !arguments.flags.contains("format") && !format_of_extension(destination.path);
  const Format format = choose_format(arguments, destination);
  const std::string& name = arguments.single_word("a law's name");
  const auto size = take_count(arguments.flags, "size", 0, kMaxSize);
  if (!size) throw InputError("sample needs size, the number of variates");
  const std::uint64_t seed = take_seed(arguments.flags);
  Sampler sampler(law_of(name, arguments.flags), seed);

  const std::unique_ptr<RowSink> sink =
      is_bare || format == Format::table
          ? std::make_unique<BareLines>(*destination.output)
          : make_writer(format, *destination.output, "kingman.sample/1");
  sink->begin({{"x", Column::Kind::number}});
  const Observer observer = console_observer();
  std::vector<Count> variates;
  for (Count done = 0; done < *size; done += kBlock) {
    variates.resize(std::min(kBlock, *size - done));
    sampler.draw(variates);
    Rows rows;
    for (const Count variate : variates) {
      const fmt::format_int digits(variate);
      rows.add(std::string_view(digits.data(), digits.size()));
    }
    sink->write(rows);
    observer.progress(static_cast<double>(done) / static_cast<double>(*size));
  }
  sink->end();
  destination.output->commit();
  return 0;
}

}  // namespace

Command sample_command() {
  std::vector<Option> options = grid_options();
  std::erase_if(options, [](const Option& option) {
    return option.name == "x" || option.name == "points" || option.name == "order" ||
           option.name == "p" || option.name == "level";
  });
  for (Option& option : options) {
    if (option.placeholder == "GRID") option.placeholder = "VALUE";
  }
  options.insert(options.end(),
                 {{"size", "N", "how many variates"},
                  {"seed", "S", "the same seed gives the same variates on any platform"},
                  inputs_option()});
  for (Option& option : output_options()) options.push_back(std::move(option));
  return {"sample", "Draw exact variates of a discrete law", "NAME, or an equation's number",
          options, run_sample};
}

}  // namespace kingman::cli
