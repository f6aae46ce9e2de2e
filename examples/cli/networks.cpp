// Selects the network that an engine uses.
#include "../read_file.hpp"
#include "commands.hpp"

anychess::Result<anychess::Network> cli::read_network(std::string_view path) try {
  return anychess::Network::read(read_file(std::string(path), anychess::max_network_size));
} catch (const std::system_error& error) {
  return anychess::Error{anychess::Cause::empty, 0, error.what(), '.'};
}

anychess::Repertoire cli::create_repertoire(const NetworkArguments& arguments,
                                            const anychess::AnyGame& game) {
  if (!arguments.path)
    return arguments.is_disabled ? get_builtin_repertoire() : get_trained_repertoire();
  anychess::Repertoire repertoire = get_builtin_repertoire();
  const anychess::Result<anychess::Network> network = read_network(*arguments.path);
  const anychess::Result<> result =
      network ? repertoire.validate_network(*network, game) : network.error();
  if (!result)
    throw std::runtime_error(*arguments.path + ": " + std::string(result.error().message));
  repertoire.add_network(*network);
  return repertoire;
}
