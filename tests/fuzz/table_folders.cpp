// The files beside the reference tables: a manifest starts with a brace, a specification does not.

#include "fuzz.hpp"
#include "kingman/tables/manifest.hpp"

void read_input(const std::string& text) {
  using namespace kingman;
  if (text.starts_with('{')) {
    read_manifest(LineReader::from_text(text, "manifest.json"));
    return;
  }
  const Spec spec = read_spec(LineReader::from_text(text, "input.spec"), "input");
  // The manifest written from a specification must open again, whatever its title.
  const RowCounts counts{{spec.name, 1}};
  try {
    const std::string manifest = manifest_json({spec}, counts);
    require(read_manifest(LineReader::from_text(manifest, "manifest.json")) == counts);
  } catch (const Error&) {
    require(false);
  }
}
