#pragma once
// Pictures, drawn by gnuplot. Every string is shown as it is: none is read as markup or a command.

#include <optional>
#include <string>
#include <vector>

namespace kingman {

struct Series {
  enum class Style { line, line_and_points, points, bars };

  std::string label;  ///< for the legend; may be empty
  Style style = Style::line;
  /// A point that is not finite is left out, and so is one ≤ 0 on a logarithmic axis.
  std::vector<std::pair<double, double>> points;
};

/// A grid of coloured cells, each with its value written in it if there is room.
struct HeatMap {
  std::vector<std::string> columns;  ///< left to right
  std::vector<std::string> rows;     ///< bottom to top
  std::vector<double> values;        ///< row after row; NaN leaves a cell blank
  std::string label;                 ///< of the colour scale
  double low = 0;                    ///< the ends of that scale, dark and light
  double high = 1;
};

struct Panel {
  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<Series> series;
  std::optional<HeatMap> heat_map;  ///< in place of the series
  bool log_x = false;
};

struct Figure {
  std::string title;
  std::vector<Panel> panels;  ///< row after row
  int columns = 1;
};

/// Throws InputError unless the path ends in .svg, .png or .pdf and gnuplot is installed.
/// Call it before the work that the picture is to show.
void check_plot_path(const std::string& path);

/// The file appears only whole. Throws as check_plot_path() does, or WriteError.
void write_plot(const Figure& figure, const std::string& path);

}  // namespace kingman
