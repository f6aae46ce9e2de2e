# Runs the anychess program as scripts do.
function(expect status pattern)
  cmake_parse_arguments(PARSE_ARGV 2 given "" "" "")
  execute_process(COMMAND ${PROGRAM} ${given_UNPARSED_ARGUMENTS}
    RESULT_VARIABLE found OUTPUT_VARIABLE output ERROR_VARIABLE errors)
  if(NOT found EQUAL status OR NOT "${output}${errors}" MATCHES "${pattern}")
    message(SEND_ERROR "anychess ${ARGN} gave ${found}:\n${output}${errors}")
  endif()
endfunction()

expect(0 "\nknight-app " variants)
expect(0 "^51430\n$" perft knight 3)
expect(0 "^1\n$" perft chess 0)
expect(0 "^7880\n$" perft four 3 --leaves make --threads 2 --hash 1)
expect(0 "\ne2e4: 600\n.*\n8902\n$" perft chess 3 --divide --leaves list)
expect(0 "^5\n$" perft chess 1 --fen "4k3/8/8/8/8/8/8/4K3 w")
expect(1 "--fen, at byte 0: .*\\(piece\\)" perft chess 1 --fen "hello")
expect(2 "no variant 'shogi'" perft shogi 1)
expect(2 "DEPTH" perft chess 99)
expect(2 "leaves" perft chess 1 --leaves all)
expect(2 "subcommand")

expect(0 "status: checkmate" show chess --moves "f2f3 e7e5 g2g4 d8h4")
expect(0 [=[^{"fen":"7k/8/8/8/8/8/8/K7 b - - 0 1","key":"[0-9a-f]+","status":"insufficient-material","played":\[\],"moves":\[{"uci":"h8g7","san":"Kg7"}]=]
  show chess --json --fen "7k/8/8/8/8/8/8/K7 b")
expect(0 [=["played":\[{"uci":"f8a8","san":"Rf8xKa8\+#","eliminated":\["B"\]}\]]=] show four --json --moves f8a8
  --fen "R-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0-3,yK,10/14/14/14/14/14/bK,4,rR,7,gK/14/14/14/14/14/14/3,rK,10")
expect(1 [[^{"error":{"cause":"illegal","offset":5,"message":"]] show chess --json --moves "e2e4 e2e4")

expect(0 [=[{"uci":"g8f6","san":"Nf6","eliminated":\[\]}\]]=] show chess --json --moves e2e4 --san "Ng8-f6!")
expect(1 [["cause":"ambiguous"]] show berolina --json --san e3)

set(games ${CMAKE_CURRENT_LIST_DIR}/../data/inputs/pgn)
expect(0 "^1\t10\tr1bq1rk1/[^\n]* w - - 1 6\n$" replay ${games}/no-tags.pgn)
expect(1 "\n2\t4\terror:illegal\n3\t5\t.*line 19, game 2, at 'Bb6': " replay ${games}/illegal-amid-good.pgn)
expect(1 "^1\t0\terror:illegal" replay ${games}/no-tags.pgn --variant racingkings)
expect(1 "cannot read no-such-file: No such file" replay no-such-file)

# The same, with lines on standard input.
function(converse input pattern)
  string(REPLACE "|" "\n" lines "${input}|")
  file(WRITE cli_input.txt "${lines}")
  execute_process(COMMAND ${PROGRAM} ${ARGN} INPUT_FILE cli_input.txt RESULT_VARIABLE found OUTPUT_VARIABLE output)
  if(NOT found EQUAL 0 OR NOT output MATCHES "${pattern}")
    message(SEND_ERROR "anychess ${ARGN} with '${input}' gave ${found}:\n${output}")
  endif()
endfunction()

converse("uci|position startpos moves f2f3 e7e5 g2g4|go depth 3" "uciok.*score mate 1 .*bestmove d8h4\n$" uci)
converse("f3|e7e5|e2e5|g4|hint|Qh4|undo|resign" "not legal.*Try Qh4#.*checkmate: Black wins.*resignation: White wins"
  play chess --players human,human --seconds 0.05)
converse("e2e4|undo|undo|quit" "Black plays.*nothing to take back" play chess --players human,easy --minutes 5)
converse("" "last-standing: Player R wins" play four --players medium,random,random,random --seed 1 --seconds 100)
expect(2 "more players" play chess --players human,easy,easy)

execute_process(COMMAND ${PROGRAM} show chess --json --moves "" --fen "" OUTPUT_VARIABLE output)
if(NOT output MATCHES [["cause":"empty"]])
  message(SEND_ERROR "An empty --fen gave: ${output}")
endif()
