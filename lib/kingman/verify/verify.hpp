#pragma once
// `kingman verify`: identities on symbolic grids, proofs for all sizes, and the errata.

#include <optional>

#include "kingman/catalog/request.hpp"

namespace kingman::verify {

/// The largest m of the single-sample grids by default, and the largest that can be asked for.
inline constexpr Count kUsualMaxM = 30;
inline constexpr Count kLargestMaxM = 100;

enum class Status { proved, verified, erratum_confirmed, failed };

/// "proved", "verified", "erratum-confirmed" or "failed".
std::string_view name_of(Status status);

struct Result {
  std::string id;
  std::vector<std::string> equations;
  std::string statement;
  Status status = Status::failed;
  Count cases = 0;
  std::string grid;
  /// For an erratum or a failure: the first false case, or why there is none to show.
  std::string counterexample;
};

struct VerifyRequest {
  std::vector<std::string> ids;  ///< ids and equation numbers; none means all
  std::optional<Count> max_m;
  int threads = 0;
};

/// An unknown id is an InputError, and a max_m past kLargestMaxM a LimitError.
std::vector<Result> run(const VerifyRequest& request, const Observer& observer = {});

/// The ids of the identities that concern an equation, such as "2.7"; none for an unknown one.
std::vector<std::string> identities_of(std::string_view equation);

/// Lists without running: id, equations, kind, default_m, largest_m, statement.
void write_identities(const std::vector<std::string>& ids, RowSink& sink);

/// id, equations, status, cases, grid, counterexample, statement.
void write_results(const std::vector<Result>& results, RowSink& sink);
/// The same for a terminal: the first four, then the counterexample or else the grid.
void write_brief_results(const std::vector<Result>& results, RowSink& sink);
std::string junit_report(const std::vector<Result>& results);
/// "12 proved, 80 verified, 11 erratum-confirmed, 0 failed".
std::string summary(const std::vector<Result>& results);

}  // namespace kingman::verify
