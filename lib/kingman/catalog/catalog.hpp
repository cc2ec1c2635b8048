#pragma once

#include "kingman/catalog/entry.hpp"

namespace kingman {

/// Every quantity, in the order of `kingman list`.
const std::vector<Entry>& catalog();

/// Names match in any letter case, with _ for -, and with an equation's brackets.
bool is_same_name(std::string_view a, std::string_view b);

/// By name or equation number. An unknown one is an InputError.
const Entry& find_entry(std::string_view name);

// The groups that make up the catalogue, a file each.
std::vector<Entry> lineage_entries();
std::vector<Entry> urn_entries();
std::vector<Entry> ewens_entries();
std::vector<Entry> appendix_moment_entries();
std::vector<Entry> appendix_count_entries();
std::vector<Entry> transition_entries();
std::vector<Entry> ancestry_entries();

}  // namespace kingman
