// Sends mail by SMTP, in the background.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <deque>
#include <format>
#include <mutex>
#include <string>
#include <thread>

#include "curl.hpp"
#include "http_error.hpp"
#include "secrets.hpp"

namespace web {

struct MailSettings {
  /// `smtp://host:port` or `smtps://host:port`, or empty if there is no mail server.
  std::string url;
  std::string user;
  std::string password;
  std::string sender;
};

/// `recipient` is a plain address, and `subject` and `text` are ASCII with CRLF line ends.
struct Mail {
  std::string recipient;
  std::string subject;
  std::string text;
};

class Mailer {
 public:
  explicit Mailer(MailSettings settings) : settings_(std::move(settings)) {}

  bool is_configured() const { return !settings_.url.empty(); }

  /// A failure is logged.
  void enqueue(Mail mail) {
    constexpr std::size_t max_queue_size = 1000;
    const std::scoped_lock lock(mutex_);
    if (queue_.size() == max_queue_size) return log_error("cannot send mail: the queue is full");
    queue_.push_back(std::move(mail));
    queue_changed_.notify_one();
  }

 private:
  void run_send_loop(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (queue_changed_.wait(lock, stop, [this] { return !queue_.empty(); }) &&
           !stop.stop_requested()) {
      const Mail mail = std::move(queue_.front());
      queue_.pop_front();
      lock.unlock();
      try {
        send(mail);
      } catch (const std::exception& error) {
        log_error("cannot send mail: " + std::string(error.what()));
      }
      lock.lock();
    }
  }

  void send(const Mail& mail) const {
    const std::string& sender = settings_.sender;
    std::string message = std::format(
        "Date: {:%a, %d %b %Y %T} +0000\r\nFrom: Knight Chess <{}>\r\nTo: <{}>\r\nSubject: {}\r\n"
        "Message-ID: <{}{}>\r\nAuto-Submitted: auto-generated\r\n\r\n{}",
        std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()), sender,
        mail.recipient, mail.subject, generate_token(), sender.substr(sender.find('@')), mail.text);
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> input(
        fmemopen(message.data(), message.size(), "r"), std::fclose);
    const std::unique_ptr<curl_slist, void (*)(curl_slist*)> recipients(
        curl_slist_append(nullptr, mail.recipient.c_str()), curl_slist_free_all);
    if (!input || !recipients) throw std::bad_alloc();

    CurlTransfer transfer(settings_.url, "smtp,smtps");
    // A link is a credential, so only loopback is exempt from TLS.
    if (!is_loopback_url(settings_.url)) transfer.set(CURLOPT_USE_SSL, long{CURLUSESSL_ALL});
    if (!settings_.user.empty()) {
      transfer.set(CURLOPT_USERNAME, settings_.user.c_str());
      transfer.set(CURLOPT_PASSWORD, settings_.password.c_str());
    }
    transfer.set(CURLOPT_MAIL_FROM, sender.c_str());
    transfer.set(CURLOPT_MAIL_RCPT, recipients.get());
    transfer.set(CURLOPT_READDATA, input.get());
    transfer.set(CURLOPT_UPLOAD, 1L);
    transfer.perform();
  }

  MailSettings settings_;
  std::mutex mutex_;
  std::condition_variable_any queue_changed_;
  std::deque<Mail> queue_;
  /// Declared last, so that it is joined before the other members are destroyed.
  std::jthread thread_{[this](const std::stop_token& stop) { run_send_loop(stop); }};
};

}  // namespace web
