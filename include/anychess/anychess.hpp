// Rules, games, notation, text diagrams and the plain searches. All else has headers of its own.
#pragma once

#include <anychess/evaluation/evaluation.hpp>
#include <anychess/game/any_game.hpp>
#include <anychess/game/catalogue.hpp>
#include <anychess/game/game.hpp>
#include <anychess/notation/epd.hpp>
#include <anychess/notation/fen.hpp>
#include <anychess/notation/san.hpp>
#include <anychess/notation/start.hpp>
#include <anychess/notation/uci.hpp>
#include <anychess/pictures/diagram.hpp>
#include <anychess/position/perft.hpp>
#include <anychess/position/position.hpp>
#include <anychess/rules/variant.hpp>
#include <anychess/search/alpha_beta.hpp>
#include <anychess/search/max_n.hpp>
#include <anychess/search/minimax.hpp>
