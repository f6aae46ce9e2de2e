// Serializes the library's descriptions of variants.
#pragma once

#include <anychess/game/describe.hpp>
#include <anychess/pictures/piece_art.hpp>

#include <string>
#include <vector>

#include "sqlite.hpp"

namespace web {

inline Json list_square_names(const anychess::Grid& board,
                              const std::vector<anychess::Square>& squares) {
  Json names = Json::array();
  for (const anychess::Square square : squares) names.push_back(square_name(board, square));
  return names;
}

inline Json describe_colours(const anychess::Rules& rules) {
  Json colours = Json::array();
  for (anychess::Player seat = 0; seat < rules.players.size(); ++seat)
    colours.push_back(to_string(get_colour(rules, seat)));
  return colours;
}

inline std::string to_svg_document(const std::string& art) {
  return R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">)" + art + "</svg>";
}

/// The entry of the variant list.
inline Json summarize_variant(const anychess::AnyVariant& variant) {
  return {{"name", variant.name()},
          {"title", variant.get_title()},
          {"size", format_board_size(variant.rules().board)},
          {"colours", describe_colours(variant.rules())}};
}

inline Json describe_piece(const anychess::Rules& rules, anychess::Kind kind,
                           const anychess::PieceDescription& piece) {
  using namespace anychess;
  Json result{{"name", piece.name},
              {"symbol", piece.symbol},
              {"moveLetter", std::string{piece.move_letter}},
              {"rules", piece.rules},
              {"diagram", Json::array()}};
  for (const MoveMark& mark : piece.diagram)
    result["diagram"].push_back({{"right", mark.right},
                                 {"forward", mark.forward},
                                 {"moves", mark.moves},
                                 {"captures", mark.captures},
                                 {"continues", mark.continues}});
  const auto add_image = [&](Colour colour) {
    result["images"][to_string(colour)] =
        to_svg_document(piece_art(piece.icon, colour)
                            .append(rules.pieces[kind].is_promoted() ? promotion_art : ""));
  };
  for (Player seat = 0; seat < rules.players.size(); ++seat) add_image(get_colour(rules, seat));
  if (rules.has_grey_pieces()) add_image(Colour::grey);
  return result;
}

inline Json describe_variant(const anychess::AnyVariant& variant) {
  using namespace anychess;
  const Rules& rules = variant.rules();
  const VariantDescription description = get_description(variant);
  Json result = summarize_variant(variant);
  result.update({{"board", description.board},
                 {"goals", description.goals},
                 {"otherRules", description.other_rules},
                 {"otherEndings", description.other_endings},
                 {"hasPockets", description.has_pockets}});
  for (Kind kind = 0; kind < rules.pieces.size(); ++kind)
    result["pieces"].push_back(describe_piece(rules, kind, description.pieces[kind]));
  for (Player seat = 0; seat < rules.players.size(); ++seat) {
    result["goalSquares"].push_back(list_square_names(rules.board, description.goal_squares[seat]));
    Json& partners = result["partners"].emplace_back(Json::array());
    for (const Player partner : rules.get_team(seat) - PlayerSet::of(seat))
      partners.push_back(partner);
  }
  return result;
}

}  // namespace web
