#include "fuzz.hpp"
#include "kingman/verify/proof/checker.hpp"

void read_input(const std::string& text) {
  using namespace kingman::proof;
  const Script script = parse_script(text);
  for (const Claim& claim : script.claims) {
    prove(script, claim);
    require(!try_small_cases(script, claim).counterexample);
  }
}
