-- A database of version 1, which every release must open. Never change it.
PRAGMA application_id = 1634629987;
PRAGMA user_version = 1;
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
CREATE INDEX open_games ON games (player) WHERE result IS NULL;

INSERT INTO players VALUES (1, 'ada@example.org', 'Ada',
  '$argon2id$v=19$m=65536,t=2,p=1$uSvT7Us22HHt597+Aoi5GQ$iDgfHXB/CRr+UjZXyRPCbhw2JbFOzndTugOJfSaCAlg', 25, 1);
-- A win.
INSERT INTO games VALUES (1, 1, 'knight', 'medium', 0, 1799064000, 'win', 'checkmate', 25,
  '{"format":"anychess-game","version":1,"variant":"knight","start":"6k1/5ppp/8/8/8/8/8/8/R3K3 w - - 0 1","steps":["a1a9"],"position":"R5k1/5ppp/8/8/8/8/8/8/4K3 b - - 1 1","status":"checkmate","clock":{"base_us":600000000,"increment_us":0,"remaining_us":[500000000,400000000],"running":null}}');
-- Ra9 mates in the next three.
INSERT INTO games VALUES (2, 1, 'knight', 'easy', 0, 1799064000, NULL, NULL, 0,
  '{"format":"anychess-game","version":1,"variant":"knight","start":"6k1/5ppp/8/8/8/8/8/8/R3K3 w - - 0 1","steps":[],"position":"6k1/5ppp/8/8/8/8/8/8/R3K3 w - - 0 1","status":"ongoing","clock":{"base_us":600000000,"increment_us":0,"remaining_us":[500000000,400000000],"running":0}}');
INSERT INTO games VALUES (3, 1, 'knight', 'medium', 0, 1799064000, NULL, NULL, 0,
  '{"format":"anychess-game","version":1,"variant":"knight","start":"6k1/5ppp/8/8/8/8/8/8/R3K3 w - - 0 1","steps":[],"position":"6k1/5ppp/8/8/8/8/8/8/R3K3 w - - 0 1","status":"ongoing","clock":{"base_us":600000000,"increment_us":0,"remaining_us":[500000000,400000000],"running":0}}');
INSERT INTO games VALUES (4, 1, 'knight', 'difficult', 0, 1799064000, NULL, NULL, 0,
  '{"format":"anychess-game","version":1,"variant":"knight","start":"6k1/5ppp/8/8/8/8/8/8/R3K3 w - - 0 1","steps":[],"position":"6k1/5ppp/8/8/8/8/8/8/R3K3 w - - 0 1","status":"ongoing","clock":{"base_us":600000000,"increment_us":0,"remaining_us":[500000000,400000000],"running":0}}');
-- Ra8 mates, in chess.
INSERT INTO games VALUES (5, 1, 'chess', 'easy', 0, 1799064000, NULL, NULL, 0,
  '{"format":"anychess-game","version":1,"variant":"chess","start":"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1","steps":[],"position":"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1","status":"ongoing","clock":{"base_us":600000000,"increment_us":0,"remaining_us":[500000000,400000000],"running":0}}');
-- Promoting to a rook or a queen mates.
INSERT INTO games VALUES (6, 1, 'knight', 'easy', 0, 1799064000, NULL, NULL, 0,
  '{"format":"anychess-game","version":1,"variant":"knight","start":"6k1/1P3ppp/8/8/8/8/8/8/4K3 w - - 0 1","steps":[],"position":"6k1/1P3ppp/8/8/8/8/8/8/4K3 w - - 0 1","status":"ongoing","clock":{"base_us":600000000,"increment_us":0,"remaining_us":[500000000,400000000],"running":0}}');
