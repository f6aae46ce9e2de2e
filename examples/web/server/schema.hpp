// The database schema, as the migrations that build it.
#pragma once

#include <array>

namespace web {

/// `user_version` is the number of migrations applied. Append to this list; never edit an entry.
inline constexpr std::array migrations{R"(
  CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    email TEXT UNIQUE COLLATE NOCASE,  -- A guest has no email, name or password.
    name TEXT UNIQUE COLLATE NOCASE,
    password_hash TEXT,
    tokens INTEGER NOT NULL DEFAULT 0,
    wins INTEGER NOT NULL DEFAULT 0);
  CREATE INDEX players_by_tokens ON players (tokens DESC, id) WHERE name IS NOT NULL;
  CREATE TABLE sessions (
    key_hash TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    expires INTEGER NOT NULL);
  CREATE INDEX sessions_by_player ON sessions (player);
  CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players,
    variant TEXT NOT NULL,
    level TEXT NOT NULL,
    seat INTEGER NOT NULL,
    began INTEGER NOT NULL,
    result TEXT,  -- Until the game ends, it has no result or reason.
    reason TEXT,
    tokens INTEGER NOT NULL DEFAULT 0,
    saved TEXT NOT NULL);  -- As anychess::save_game writes it.
  CREATE INDEX games_by_player ON games (player, id);
  CREATE INDEX open_games ON games (player) WHERE result IS NULL;)",
                                       R"(
  ALTER TABLE players ADD COLUMN is_email_confirmed INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE players ADD COLUMN name_key TEXT;  -- Equal for names that look alike.
  CREATE INDEX players_by_name_key ON players (name_key);
  CREATE TABLE identities (  -- Accounts at an OpenID provider.
    issuer TEXT NOT NULL,
    subject TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (issuer, subject));
  CREATE INDEX identities_by_player ON identities (player);
  CREATE TABLE links (  -- Single-use links.
    token_hash TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    purpose TEXT NOT NULL,
    expires INTEGER NOT NULL);
  CREATE INDEX links_by_player ON links (player);)"};

}  // namespace web
