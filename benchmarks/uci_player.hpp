// A UCI engine in a child process.
#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

class UciPlayer {
 public:
  /// Runs a shell command. Each option is `NAME=VALUE`.
  UciPlayer(std::string command, const std::vector<std::string>& options)
      : command_(std::move(command)) {
    spawn();
    send("uci");
    read_until("uciok");
    for (const std::string& option : options) {
      const std::size_t equals = option.find('=');
      send("setoption name " + option.substr(0, equals) + " value " + option.substr(equals + 1));
    }
  }

  UciPlayer(const UciPlayer&) = delete;
  UciPlayer& operator=(const UciPlayer&) = delete;

  ~UciPlayer() {
    send("quit");
    std::fclose(input_);
    std::fclose(output_);
    waitpid(process_, nullptr, 0);
  }

  /// Throws if the engine does not list the variant, since it would play chess instead.
  void require_variant(const std::string& name) {
    send("uci");
    bool is_listed = name == "chess";
    for (const std::string& line : read_until("uciok"))
      is_listed |= (line + ' ').find(" var " + name + ' ') != std::string::npos;
    if (!is_listed) throw std::runtime_error(command_ + " does not play " + name);
    send("setoption name UCI_Variant value " + name);
  }

  void begin_game() {
    send("ucinewgame\nisready");
    read_until("readyok");
  }

  struct Reply {
    std::string move;
    /// The engine's own node count.
    double nodes = 0;
  };

  Reply go(const std::string& position, const std::string& limits) {
    send("position " + position + "\ngo " + limits);
    const std::vector<std::string> lines = read_until("bestmove");
    Reply reply{get_word_after("bestmove ", lines.back())};
    for (const std::string& line : lines)
      if (const std::string count = get_word_after(" nodes ", line); !count.empty())
        reply.nodes = std::stod(count);
    return reply;
  }

 private:
  static std::string get_word_after(std::string_view label, const std::string& line) {
    const std::size_t offset = line.find(label);
    if (offset == std::string::npos) return "";
    const std::size_t start = offset + label.size();
    return line.substr(start, line.find(' ', start) - start);
  }

  void spawn() {
    std::array<int, 2> to_child{};
    std::array<int, 2> from_child{};
    if (pipe2(to_child.data(), O_CLOEXEC) != 0 || pipe2(from_child.data(), O_CLOEXEC) != 0)
      throw std::runtime_error("no more pipes can be opened");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, to_child[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, from_child[1], STDOUT_FILENO);
    std::string shell = "/bin/sh";
    std::string flag = "-c";
    const std::array<char*, 4> arguments{shell.data(), flag.data(), command_.data(), nullptr};
    const int error_code =
        posix_spawn(&process_, shell.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(to_child[0]);
    close(from_child[1]);
    if (error_code != 0) throw std::runtime_error("cannot run " + command_);
    input_ = fdopen(to_child[1], "w");
    output_ = fdopen(from_child[0], "r");
  }

  void send(const std::string& text) {
    std::fputs((text + '\n').c_str(), input_);
    std::fflush(input_);
  }

  /// Returns the lines up to and including the first that begins with `start`.
  std::vector<std::string> read_until(std::string_view start) {
    std::vector<std::string> lines;
    while (lines.empty() || !lines.back().starts_with(start)) {
      std::string& line = lines.emplace_back();
      for (int c = std::fgetc(output_); c != '\n'; c = std::fgetc(output_)) {
        if (c == EOF) throw std::runtime_error(command_ + " has stopped answering");
        if (c != '\r') line += static_cast<char>(c);
      }
      if (line.starts_with("info string error") || line.starts_with("No such option")) {
        if (line.find("UCI_Variant") == std::string::npos)
          throw std::runtime_error(command_ + ": " + line);
      }
    }
    return lines;
  }

  std::string command_;
  pid_t process_ = 0;
  FILE* input_ = nullptr;
  FILE* output_ = nullptr;
};
