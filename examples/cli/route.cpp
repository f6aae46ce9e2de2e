// anychess route
#include <anychess/analysis/bishop_route.hpp>

#include "commands.hpp"
#include "pieces.hpp"

namespace {

using namespace anychess;

Result<std::vector<Point>> find_route(const cli::RouteArguments& arguments, const Point& from,
                                      const Point& to) {
  if (arguments.piece == "bishop-s" && arguments.side == 8) return bishop_s_route(from, to);
  return shortest_route(*cli::parse_piece(arguments.piece),
                        hypercube(static_cast<unsigned>(from.size()), arguments.side), from, to);
}

}  // namespace

int cli::run_route(const RouteArguments& arguments) {
  const auto from = parse_point(arguments.from);
  if (!from) return report_error("FROM", from.error());
  const auto to = parse_point(arguments.to);
  if (!to) return report_error("TO", to.error());
  const auto route = find_route(arguments, *from, *to);
  if (!route) {
    const Error error = route.error();
    const char* const argument = error.offset == 0 ? "FROM: " : "TO: ";
    std::cerr << "anychess: " << (error.cause == Cause::range ? argument : "") << error.message
              << '\n';
    return exit_rejected;
  }
  for (const Point& point : *route) std::cout << point_name(point) << '\n';
  return 0;
}
