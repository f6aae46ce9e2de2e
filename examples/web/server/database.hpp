// Opens and migrates the database file, and serializes its transactions.
#pragma once

#include <fcntl.h>
#include <sys/file.h>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>
#include <system_error>
#include <thread>

#include "http_error.hpp"
#include "schema.hpp"
#include "sqlite.hpp"

namespace web {

class Database {
 public:
  /// A server creates the file and locks it. A maintenance command may run beside the server.
  enum class User : std::uint8_t { server, maintenance };

  /// A rejected file is not modified.
  Database(const std::string& path, User user)
      : has_file_lock_(lock_file(path, user)), connection_(path) {
    const std::size_t version = read_version(path);
    if (version < migrations.size() && !has_file_lock_)
      throw std::runtime_error("a server of an earlier release has " + path);
    connection_.execute(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
    if (!has_file_lock_) return;
    std::string script = "BEGIN IMMEDIATE;";
    for (std::size_t index = version; index < migrations.size(); ++index)
      script += migrations.at(index);
    connection_.execute(script + "PRAGMA application_id = " + std::to_string(application_id) +
                        "; PRAGMA user_version = " + std::to_string(migrations.size()) +
                        "; COMMIT");
  }

 private:
  friend class Transaction;

  static constexpr int application_id = 0x616e7963;

  /// The lock lasts until the process exits. Open games are cached in memory, so two servers cannot
  /// share a file.
  static bool lock_file(const std::string& path, User user) {
    const int file =
        open(path.c_str(), O_RDWR | O_CLOEXEC | (user == User::server ? O_CREAT : 0), 0600);
    if (file < 0) throw std::system_error(errno, std::generic_category(), path);
    const bool is_locked = flock(file, LOCK_EX | LOCK_NB) == 0;
    if (!is_locked && user == User::server) throw std::runtime_error("another server has " + path);
    return is_locked;
  }

  static Json list_columns(const SqliteConnection& connection) {
    return connection.query(R"(
      SELECT tables.name AS table_name, columns.name
      FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
      WHERE tables.type = 'table' AND tables.name NOT LIKE 'sqlite%' ORDER BY 1, 2)");
  }

  /// `sqlite3 .dump` omits the header's id and version, so such a file is identified by its tables.
  std::size_t read_version(const std::string& path) const {
    const Json header =
        connection_.query("SELECT * FROM pragma_user_version, pragma_application_id")[0];
    if (header["application_id"] == application_id) {
      if (header["user_version"] > migrations.size())
        throw std::runtime_error(path + " was written by a newer release");
      return header["user_version"];
    }
    const Json columns = list_columns(connection_);
    const SqliteConnection reference(":memory:");
    for (std::size_t version = 0; header["application_id"] == 0; ++version) {
      if (list_columns(reference) == columns) return version;
      if (version == migrations.size()) break;
      reference.execute(migrations.at(version));
    }
    throw std::runtime_error(path + " belongs to another program");
  }

  bool has_file_lock_;
  SqliteConnection connection_;
  std::mutex mutex_;
};

/// Holds the database mutex, which also guards the in-memory games. Rolls back unless committed.
class Transaction {
 public:
  enum class Access : std::uint8_t { read, write };

  /// While another process writes, a writer waits without the mutex, so that readers continue.
  Transaction(Database& database, Access access)
      : connection_(database.connection_), lock_(database.mutex_) {
    using namespace std::chrono;
    const auto deadline =
        steady_clock::now() + milliseconds(SqliteConnection::busy_timeout_milliseconds);
    while (access == Access::write && !connection_.try_begin_write()) {
      if (steady_clock::now() > deadline)
        throw HttpError(service_unavailable, "The database is busy. Try again in a moment.");
      lock_.unlock();
      std::this_thread::sleep_for(milliseconds(20));
      lock_.lock();
    }
  }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() {
    if (connection_.is_in_transaction()) connection_.roll_back();
  }

  /// Binds `values` to the `?` parameters of `sql`. Returns an array of row objects.
  template <class... Values>
  Json operator()(const char* sql, const Values&... values) const {
    return connection_.query(sql, std::vector<Json>{Json(values)...});
  }

  /// Preceding statements are durable when this returns. Only reads may follow it.
  void commit() const { connection_.execute("COMMIT"); }

  /// Releases the mutex until `is_done()` or the timeout. Requires read access.
  template <class Predicate>
  void wait_until(std::condition_variable& changed, std::chrono::seconds timeout,
                  Predicate is_done) {
    changed.wait_for(lock_, timeout, is_done);
  }

 private:
  const SqliteConnection& connection_;
  std::unique_lock<std::mutex> lock_;
};

inline Transaction begin_read(Database& database) { return {database, Transaction::Access::read}; }
inline Transaction begin_write(Database& database) {
  return {database, Transaction::Access::write};
}

}  // namespace web
