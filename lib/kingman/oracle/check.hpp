#pragma once
// Judges another implementation of a quantity against the true values.
//
// The flags are those of `kingman check`: a grid and stat as for parse_request(), and rtol, atol,
// ulps, inputs, threads, timeout, search and alpha. A candidate that is wrong, crashes or stops
// short gives a report that has not passed. Bad flags or an unreadable file throw InputError.

#include "kingman/catalog/request.hpp"
#include "kingman/io/line_reader.hpp"
#include "kingman/oracle/report.hpp"

namespace kingman {

/// Results in CSV, TSV or JSON. A flag fills in a column that is not there; one that names a column
/// says which rows must be there.
CheckReport check_results(std::string_view quantity, LineReader results, Flags flags,
                          const Observer& observer = {});

/// Runs a program once on the grid. Where the flags do not make a whole grid, they replace those
/// parameters in the quantity's reference grid.
CheckReport check_command(std::string_view quantity, const std::vector<std::string>& command,
                          Flags flags, const Observer& observer = {});

/// Takes a block of rows with the columns of `eval` but for `value`, and gives one number for each.
/// It is called on the calling thread, and what it throws passes through.
using CandidateFunction = std::function<std::vector<double>(const Table& rows)>;

/// As check_command(), for a function. `name` stands for it in the report.
CheckReport check_function(std::string_view quantity, const CandidateFunction& candidate,
                           std::string name, Flags flags);

/// A simulator's variates, one a line, against the cdf at the one parameter point of the flags.
CheckReport check_draws(std::string_view quantity, LineReader draws, Flags flags);

/// The same for the variates that a program prints.
CheckReport check_command_draws(std::string_view quantity, const std::vector<std::string>& command,
                                Flags flags);

}  // namespace kingman
