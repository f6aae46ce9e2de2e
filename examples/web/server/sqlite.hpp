// A SQLite connection, whose queries return their rows as JSON.
#pragma once

#include <sqlite3.h>

#include <cstdint>
#include <memory>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <vector>

namespace web {

using Json = nlohmann::json;
using Id = std::int64_t;

class SqliteConnection {
 public:
  explicit SqliteConnection(const std::string& path) {
    sqlite3* connection = nullptr;
    const int status = sqlite3_open(path.c_str(), &connection);
    handle_.reset(connection);
    check(status);
    sqlite3_busy_timeout(connection, busy_timeout_milliseconds);
  }

  void execute(const std::string& sql) const {
    check(sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr));
  }

  Json query(const char* sql, const std::vector<Json>& values = {}) const {
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(handle_.get(), sql, -1, &statement, nullptr));
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
    for (int index = 0; const Json& value : values) check(bind(statement, ++index, value));
    Json rows = Json::array();
    int status = 0;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
      Json& row = rows.emplace_back();
      for (int column = 0; column < sqlite3_column_count(statement); ++column)
        row[sqlite3_column_name(statement, column)] = read_column(statement, column);
    }
    check(status);
    return rows;
  }

  /// Takes the write lock, or returns false at once if another process has it.
  bool try_begin_write() const {
    sqlite3_busy_timeout(handle_.get(), 0);
    const int status = sqlite3_exec(handle_.get(), "BEGIN IMMEDIATE", nullptr, nullptr, nullptr);
    sqlite3_busy_timeout(handle_.get(), busy_timeout_milliseconds);
    if (status != SQLITE_BUSY) check(status);
    return status != SQLITE_BUSY;
  }

  bool is_in_transaction() const { return sqlite3_get_autocommit(handle_.get()) == 0; }
  void roll_back() const { sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr); }

  static constexpr int busy_timeout_milliseconds = 5000;

 private:
  void check(int status) const {
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE)
      throw std::runtime_error(std::string("SQLite: ") + sqlite3_errmsg(handle_.get()));
  }

  static int bind(sqlite3_stmt* statement, int index, const Json& value) {
    if (value.is_null()) return sqlite3_bind_null(statement, index);
    if (value.is_number()) return sqlite3_bind_int64(statement, index, value.get<Id>());
    const auto& text = value.get_ref<const std::string&>();
    return sqlite3_bind_text64(statement, index, text.data(), text.size(), nullptr, SQLITE_UTF8);
  }

  static Json read_column(sqlite3_stmt* statement, int column) {
    switch (sqlite3_column_type(statement, column)) {
      case SQLITE_NULL: return nullptr;
      case SQLITE_INTEGER: return sqlite3_column_int64(statement, column);
      default: return reinterpret_cast<const char*>(sqlite3_column_text(statement, column));
    }
  }

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_{nullptr, sqlite3_close};
};

}  // namespace web
