#pragma once

#include <map>

#include "kingman/catalog/evaluator.hpp"
#include "kingman/io/rows.hpp"
#include "kingman/number/expression.hpp"

namespace kingman {

/// Flags as the command line spells them, without the dashes; a switch has the text "".
using Flags = std::map<std::string, std::string, std::less<>>;

/// Removes a flag and returns its text.
std::optional<std::string> take_flag(Flags& flags, std::string_view name);
/// The same for a whole number: one below `least` is an InputError, one above `limit` a LimitError.
std::optional<Count> take_count(Flags& flags, std::string_view name, Count least, Count limit);
/// The same for the number of threads; 0, for all cores, if it is not given.
int take_threads(Flags& flags);

/// Adds what the quantity's name says of its parameters: (2.1) is `lineages` at m = ∞.
void add_implied_flags(std::string_view quantity, Flags& flags);

/// Replaces generations, ne, ploidy and mu by t and theta, and theta-vector by theta and weights.
/// Returns a line for the user on each change of units.
std::vector<std::string> convert_units(Flags& flags);

/// What a long job tells its caller, on the calling thread. Either may be empty.
struct Observer {
  std::function<void(const std::string&)> note;  ///< one line for the user
  std::function<void(double)> progress;          ///< the share done, from 0 to 1
};

/// One parameter point of a grid, with some of its outcomes.
struct GridItem {
  Parameters parameters;
  Outcomes xs;
};

class Grid;

/// An `eval`: a statistic of a quantity over a grid, and how to spell the values.
struct Request {
  const Entry* entry = nullptr;
  Stat stat = Stat::value;
  Route route = Route::fast;
  std::shared_ptr<const Grid> grid;
  Rounding rounding;
  bool enclosure = false;
  bool exact = false;
  Notation notation = Notation::sympy;
  int threads = 0;
  std::vector<std::string> notes;  ///< on how the flags were read
};

/// Reads the parameters, x, points, theta-vector, generations, ne, ploidy, mu, stat, digits,
/// decimals, round, inputs, enclosure, exact, as-printed and threads. Any other is an InputError.
Request parse_request(std::string_view quantity, Flags flags);

/// One outcome of this law: a whole number, or a continuous law's number or vector.
Outcomes parse_outcome(const Entry& entry, std::string_view text, Inputs inputs = Inputs::decimal);

/// The statistic that these flags ask for.
Stat stat_of(const Entry& entry, const Flags& flags);

/// The parameters that these statistics of a quantity may take, in the order of its columns.
std::vector<const ParameterInfo*> parameters_of(const Entry& entry, std::span<const Stat> stats);

/// The columns that say what a row is about: quantity, stat, these parameters, and perhaps x.
std::vector<Column> key_columns(std::span<const ParameterInfo* const> parameters, bool has_x);

/// The cell x of the row with this index; "" without an outcome.
std::string outcome_text(const Outcomes& xs, std::size_t index);

/// The parameter columns of the request's rows, in order: those between `stat` and `x`.
std::vector<const ParameterInfo*> parameter_columns(const Request& request);

/// Returns a function that gives the grid's checked items in order, then nothing. Runs of x come in
/// blocks, and missing x are filled in. Points that break a relation are skipped and noted.
std::function<std::optional<GridItem>()> grid_items(const Request& request,
                                                    const Observer& observer = {});

/// Streams the rows: quantity, stat, the parameters, x if there is one, then the value columns.
void evaluate(const Request& request, RowSink& sink, const Observer& observer = {});

}  // namespace kingman
