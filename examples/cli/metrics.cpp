// anychess metrics
#include <anychess/analysis/closed_forms.hpp>
#include <anychess/analysis/metrics.hpp>

#include "commands.hpp"
#include "pieces.hpp"
#include "progress.hpp"
#include "table.hpp"

namespace {

using namespace anychess;
using std::to_string;

struct LabelledPiece {
  std::string name;
  PieceType piece;
};

std::vector<LabelledPiece> select_pieces(const cli::MetricsArguments& arguments,
                                         const std::optional<AnyVariant>& variant) {
  std::vector<LabelledPiece> entries;
  entries.reserve(arguments.pieces.size());
  for (const std::string& name : arguments.pieces)
    entries.push_back({name, *cli::parse_piece(name)});
  if (!entries.empty()) return entries;
  if (!variant)
    for (const NamedPiece& named : named_pieces)
      entries.push_back({std::string(named.name), named.type});
  else
    for (const PieceType& piece : variant->rules().pieces)
      entries.push_back({piece.get_symbol(), piece});
  return entries;
}

template <class T>
std::string format_optional(const std::optional<T>& value, const char* fallback) {
  return value ? to_string(*value) : fallback;
}

std::string format_histogram(const Metrics& result) {
  std::string text;
  for (std::size_t moves = 0; moves < result.pairs_at.size(); ++moves)
    text += (moves == 0 ? "" : ",") + to_string(moves) + ':' + to_string(result.pairs_at[moves]);
  return result.unreachable_pairs == 0 ? text
                                       : text + ",inf:" + to_string(result.unreachable_pairs);
}

int report_piece_error(const LabelledPiece& entry, const Error& error, std::string_view hint = "") {
  std::cerr << "anychess: " << entry.name << ": " << error.message << hint << '\n';
  return cli::exit_rejected;
}

/// `rows` has the columns of `--tsv`. The aligned table omits the board and the histogram.
void print_rows(cli::Rows rows, bool tsv) {
  rows.insert(rows.begin(), {"piece", "dims", "side", "power_min", "power_max", "power_mean",
                             "components", "diameter", "mean_distance", "histogram"});
  if (tsv) return cli::print_separated(rows, '\t');
  for (auto& row : rows) {
    row.pop_back();
    row.erase(row.begin() + 1, row.begin() + 3);
  }
  rows.front() = {"piece",      "least power", "greatest",     "mean",
                  "components", "diameter",    "mean distance"};
  cli::print_aligned(rows);
}

int print_closed_forms(const std::vector<LabelledPiece>& entries,
                       const cli::MetricsArguments& arguments) {
  cli::Rows rows;
  for (const LabelledPiece& entry : entries) {
    const auto forms = closed_forms(entry.piece, arguments.dimensions);
    if (!forms) return report_piece_error(entry, forms.error());
    const char* const absent = forms->components.value() > 1 ? "inf" : "?";
    rows.push_back({entry.name, to_string(arguments.dimensions), "8", to_string(forms->least_power),
                    to_string(forms->greatest_power), to_string(forms->mean_power),
                    to_string(forms->components), format_optional(forms->diameter, absent),
                    format_optional(forms->mean_distance, absent), "?"});
  }
  print_rows(rows, arguments.tsv);
  return 0;
}

}  // namespace

int cli::run_metrics(const MetricsArguments& arguments, const anychess::Catalogue& catalogue) {
  const bool is_cube = arguments.variant.empty();
  const auto variant =
      is_cube ? std::nullopt : std::optional(find_variant(catalogue, arguments.variant));
  const std::vector<LabelledPiece> entries = select_pieces(arguments, variant);
  if (arguments.formulas) return print_closed_forms(entries, arguments);
  const Grid board =
      is_cube ? hypercube(arguments.dimensions, arguments.side) : variant->rules().board;
  for (const LabelledPiece& entry : entries)
    if (const auto validation = can_measure(entry.piece, board); !validation)
      return report_piece_error(
          entry, validation.error(),
          is_cube && arguments.side == 8 && find_named_piece(entry.name) != nullptr
              ? " Try --formulas."
              : "");
  Rows rows;
  for (ProgressBar bar; const LabelledPiece& entry : entries) {
    const auto result = metrics_of(entry.piece, board);
    if (!result) return report_piece_error(entry, result.error());
    rows.push_back({entry.name, std::to_string(board.dimensions()),
                    is_cube ? std::to_string(arguments.side) : format_board_size(board),
                    std::to_string(result->least_power), std::to_string(result->greatest_power),
                    to_string(result->mean_power), std::to_string(result->components),
                    format_optional(result->diameter, "inf"),
                    format_optional(result->mean_distance, "inf"), format_histogram(*result)});
    bar.update(rows.size(), entries.size());
  }
  print_rows(rows, arguments.tsv);
  return 0;
}
