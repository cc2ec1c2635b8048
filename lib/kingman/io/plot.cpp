#include "kingman/io/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>

#include "kingman/error.hpp"
#include "kingman/io/cell.hpp"
#include "kingman/io/escape.hpp"
#include "kingman/io/output.hpp"
#include "kingman/io/subprocess.hpp"

namespace kingman {
namespace {

constexpr double kTimeoutSeconds = 300;
constexpr std::size_t kMostLegendLines = 14;
constexpr std::size_t kMostTicks = 12;
/// Okabe and Ito's colours, which readers with colour blindness can tell apart.
constexpr std::array kColours = {"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                 "#56b4e9", "#d55e00", "#777777"};

/// Single quotes stop gnuplot's escapes, macros and backquotes. A quote of the text's own is
/// joined on from outside them, since gnuplot's scanner misreads a doubled one at the start.
std::string literal(std::string_view text) {
  std::string result = "('";
  for (const char c : terminal_text(text)) {
    result += c == '\'' ? std::string(R"('."\047".')") : std::string(1, c);
  }
  return result + "')";
}

std::string kind_of(const std::string& path) {
  const std::string extension = normal_heading(std::filesystem::path(path).extension().string());
  if (extension == "-svg" || extension == "-png" || extension == "-pdf") return extension.substr(1);
  throw InputError(fmt::format("a plot's name must end in .svg, .png or .pdf: '{}'", path));
}

std::string terminal(const std::string& kind, int width, int height) {
  if (kind == "pdf") {
    return fmt::format("pdfcairo size {}in,{}in font 'sans,14'", width / 80.0, height / 80.0);
  }
  return fmt::format("{} size {},{} background 'white' font 'sans,{}'",
                     kind == "png" ? "pngcairo" : "svg", width, height, kind == "png" ? 10 : 12);
}

std::string ticks(char axis, const std::vector<std::string>& labels) {
  const std::size_t stride = (labels.size() + kMostTicks - 1) / kMostTicks;
  std::string list;
  for (std::size_t i = 0; i < labels.size(); i += stride) {
    // A tick's label is a format, in which % must be doubled.
    std::string label;
    for (const char c : labels[i]) label.append(c == '%' ? 2 : 1, c);
    list += fmt::format("{}''.{} {}", i == 0 ? "" : ", ", literal(label), i);
  }
  return fmt::format("set {0}range [-0.5:{1}]\nset {0}tics ({2}) scale 0\n", axis,
                     static_cast<double>(labels.size()) - 0.5, list);
}

std::string heat_map_commands(const HeatMap& map) {
  const std::size_t width = map.columns.size();
  const bool has_room = width <= kMostTicks && map.rows.size() <= 2 * kMostTicks;
  std::string script = ticks('x', map.columns) + ticks('y', map.rows);
  script +=
      fmt::format("set cbrange [{}:{}]\nset cblabel {}\n", map.low, map.high, literal(map.label));
  script +=
      "set palette defined (0 '#440154', 1 '#3b528b', 2 '#21918c', 3 '#5ec962', 4 '#fde725')\n";
  std::string cells;
  for (std::size_t i = 0; i < map.values.size(); ++i) {
    if (std::isnan(map.values[i])) continue;
    const double value = std::clamp(map.values[i], map.low, map.high);
    cells += fmt::format("{} {} {}\n", i % width, i / width, value);
    if (!has_room) continue;
    script += fmt::format("set label '{:.3g}' at {},{} center front textcolor rgb '{}'\n", value,
                          i % width, i / width, 2 * value < map.low + map.high ? "white" : "black");
  }
  if (cells.empty()) return script + "plot NaN notitle\n";
  return script +
         "plot '-' using 1:2:(0.5):(0.5):3 with boxxyerror fill solid noborder linecolor palette "
         "notitle\n" +
         cells + "e\n";
}

/// What the points of a panel span.
struct Extent {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  bool is_whole = true;

  void add(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
    is_whole = is_whole && value == std::floor(value);
  }
};

/// gnuplot refuses an empty range, and steps through whole numbers by halves.
std::string axis_commands(char axis, Extent extent, bool is_log, double margin) {
  std::string script = is_log ? fmt::format("set logscale {}\n", axis) : "";
  if (extent.low > extent.high) return script + fmt::format("set {}range [1:2]\n", axis);
  if (extent.low == extent.high && margin == 0) {
    margin = extent.low == 0 ? 1 : std::abs(extent.low) / 2;
  }
  if (margin > 0) {
    script +=
        fmt::format("set {}range [{:e}:{:e}]\n", axis, extent.low - margin, extent.high + margin);
  }
  if (axis == 'x' && !is_log && extent.is_whole && extent.high - extent.low < kMostTicks) {
    script += "set xtics 1\n";
  }
  return script;
}

std::string series_commands(const Panel& panel) {
  const auto is_bars = [](const Series& series) { return series.style == Series::Style::bars; };
  const auto bar_count = static_cast<double>(std::ranges::count_if(panel.series, is_bars));
  Extent xs;
  Extent ys;
  std::string plots;
  std::string data;
  std::size_t colour = 0;
  double bar = 0;
  for (const Series& series : panel.series) {
    const std::size_t before = data.size();
    for (const auto& [x, y] : series.points) {
      if (!std::isfinite(x) || !std::isfinite(y)) continue;
      if (panel.log_x && x <= 0) continue;
      data += fmt::format("{} {}\n", x, y);
      xs.add(x);
      ys.add(y);
    }
    if (data.size() == before) continue;
    data += "e\n";
    std::string style = "1:2 with lines linewidth 2";
    if (is_bars(series)) {
      const double width = 0.8 / bar_count;
      style = fmt::format("($1+({:f})):2:({:f}) with boxes fill solid 0.75 noborder",
                          (bar++ + 0.5) * width - 0.4, width);
      ys.add(0);
    } else if (series.style == Series::Style::points) {
      style = "1:2 with points pointtype 5 pointsize 0.6";
    } else if (series.style == Series::Style::line_and_points) {
      style = "1:2 with linespoints linewidth 2 pointtype 7 pointsize 0.6";
    }
    const bool is_marker = series.style == Series::Style::points && bar_count > 0;
    if (colour >= kColours.size() && series.style != Series::Style::points && !is_bars(series)) {
      style += " dashtype 2";
    }
    plots += fmt::format("{} '-' using {} linecolor rgb '{}' title {}", plots.empty() ? "" : ",",
                         style, is_marker ? "black" : kColours[colour++ % kColours.size()],
                         literal(panel.series.size() > kMostLegendLines ? "" : series.label));
  }
  std::string script = "set grid ytics linecolor rgb '#dddddd' linetype 1\nset border 3\n";
  script += axis_commands('x', xs, panel.log_x, bar_count > 0 && !panel.log_x ? 0.6 : 0);
  script += axis_commands('y', ys, false, 0);
  if (ys.low >= 0 && ys.low < ys.high / 2) script += "set yrange [0:*]\n";
  return script + (plots.empty() ? "plot NaN notitle\n" : "plot" + plots + "\n" + data);
}

std::string script_of(const Figure& figure, const std::string& kind) {
  const int count = std::max(static_cast<int>(figure.panels.size()), 1);
  const int columns = std::clamp(figure.columns, 1, count);
  const int rows = (count + columns - 1) / columns;
  const int width = columns == 1 ? 760 : 440 * columns;
  const int height = (count == 1 ? 480 : 340 * rows) + (figure.title.empty() ? 0 : 30);
  std::string script =
      fmt::format("set encoding utf8\nset terminal {} noenhanced\n", terminal(kind, width, height));
  script += fmt::format("set multiplot layout {},{}{}\n", rows, columns,
                        figure.title.empty() ? "" : " title " + literal(figure.title));
  for (const Panel& panel : figure.panels) {
    script += "unset label\nunset logscale\nunset grid\nset border\nset autoscale\n";
    script +=
        "set key below reverse Left samplen 2 width 1 height 1\nset xtics autofreq\nset ytics "
        "autofreq\nset tics out nomirror\n";
    script += fmt::format("set title {}\nset xlabel {}\nset ylabel {}\n", literal(panel.title),
                          literal(panel.x_label), literal(panel.y_label));
    script += panel.heat_map ? heat_map_commands(*panel.heat_map) : series_commands(panel);
  }
  return script + "unset multiplot\nunset output\n";
}

std::string run_gnuplot(std::string script) {
  std::string picture;
  ProcessResult result;
  try {
    result =
        run_process({"gnuplot", "--default-settings"}, std::move(script), picture, kTimeoutSeconds);
  } catch (const InputError& error) {
    throw InputError(fmt::format("plots need gnuplot, which ./run installs ({})", error.what()));
  }
  if (!result.succeeded()) throw WriteError("cannot plot: gnuplot " + result.description());
  return picture;
}

}  // namespace

void check_plot_path(const std::string& path) {
  kind_of(path);
  run_gnuplot("");
}

void write_plot(const Figure& figure, const std::string& path) {
  const std::string picture = run_gnuplot(script_of(figure, kind_of(path)));
  const auto file = open_file(path);
  file->write(picture);
  file->commit();
}

}  // namespace kingman
