// Fits a network to games by stochastic gradient descent.
#pragma once

#include <anychess/detail/training/optimizer.hpp>
#include <anychess/detail/utility/threads.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <span>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class T>
void shuffle_elements(std::vector<T>& elements, Random& random) {
  for (std::size_t count = elements.size(); count > 1; --count)
    std::swap(elements[count - 1], elements[random.next_below(count)]);
}

class Fitter {
 public:
  Fitter(const AnyVariant& variant, const FeatureExtractor& extractor,
         std::vector<const TrainingGame*> games, unsigned thread_count, std::uint64_t seed)
      : games_(std::move(games)), random_(seed), optimizer_(extractor, count_plies(), random_) {
    const std::size_t count = std::clamp(thread_count, 1U, max_thread_count);
    for (std::size_t index = 0; index < count; ++index) {
      buffers_.emplace_back(variant, extractor, buffer_size / count);
      passes_.emplace_back(variant.rules(), extractor);
    }
  }

  /// Makes up to `epoch_count` passes over the games. The learning rate falls to 0 at their end, or
  /// after `duration` if that is sooner. `on_batch` is called after each step.
  void fit(unsigned epoch_count, Duration duration, const std::function<void()>& on_batch) {
    const Duration start_time = get_steady_time();
    const auto total = static_cast<double>(games_.size() * epoch_count);
    for (double used_count = 0; used_count < total;) {
      const auto game_count = static_cast<double>(load_samples());
      const std::size_t batch_count = (samples_.size() + batch_size - 1) / batch_size;
      for (std::size_t batch = 0; batch < batch_count; ++batch) {
        const double progress = std::max((used_count + game_count * static_cast<double>(batch) /
                                                           static_cast<double>(batch_count)) /
                                             total,
                                         (get_steady_time() - start_time) /
                                             std::chrono::duration<double>(duration + Duration(1)));
        if (progress >= 1) return;
        run_batch(std::span(samples_).subspan(batch * batch_size),
                  static_cast<float>(1 - progress));
        on_batch();
      }
      used_count += game_count;
    }
  }

  std::size_t count_plies() const {
    std::size_t count = 0;
    for (const TrainingGame* const game : games_) count += game->moves.size();
    return count;
  }

  const Optimizer& get_optimizer() const { return optimizer_; }

 private:
  /// A batch is too small for more threads.
  static constexpr unsigned max_thread_count = 8;
  static constexpr std::size_t batch_size = 2048;
  /// In bytes. It holds about two million chess positions.
  static constexpr std::size_t buffer_size = std::size_t{768} << 20;

  /// Shuffles the samples of the next games, and returns the number of those games. If all games
  /// fit in the buffers, they are converted only once.
  std::size_t load_samples() {
    if (loaded_game_count_ != games_.size()) convert_games();
    shuffle_elements(samples_, random_);
    return loaded_game_count_;
  }

  void convert_games() {
    if (next_game_index_ == 0) shuffle_elements(games_, random_);
    std::atomic<std::size_t> next_index = next_game_index_;
    run_tasks(buffers_.size(), buffers_.size(), [&](TaskQueue& queue) {
      while (const auto buffer_index = queue.take_index()) {
        SampleBuffer& buffer = buffers_[*buffer_index];
        for (buffer.clear(); !buffer.is_full();) {
          const std::size_t index = next_index++;
          if (index >= games_.size()) break;
          buffer.add_game(*games_[index]);
        }
      }
    });
    loaded_game_count_ = std::min(next_index.load(), games_.size()) - next_game_index_;
    next_game_index_ = (next_game_index_ + loaded_game_count_) % games_.size();
    samples_.clear();
    for (const SampleBuffer& buffer : buffers_)
      for (const Sample& sample : buffer.get_samples()) samples_.push_back(&sample);
  }

  /// Uses the first `batch_size` of `samples`.
  void run_batch(std::span<const Sample* const> samples, float rate) {
    const std::size_t size = std::min(samples.size(), batch_size);
    const std::size_t count = passes_.size();
    run_tasks(count, count, [&](TaskQueue& queue) {
      while (const auto index = queue.take_index()) {
        const std::size_t first = *index * size / count;
        passes_[*index].add_samples(optimizer_.get_network(),
                                    samples.subspan(first, (*index + 1) * size / count - first));
      }
    });
    optimizer_.apply_gradients(passes_, rate);
  }

  std::vector<const TrainingGame*> games_;
  Random random_;
  Optimizer optimizer_;
  std::vector<SampleBuffer> buffers_;
  std::vector<Backpropagation> passes_;
  std::size_t next_game_index_ = 0;
  std::size_t loaded_game_count_ = 0;
  std::vector<const Sample*> samples_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
