#include "core/base/os/process.h"

#include "core/base/os/process_tree.h"

#include <array>
#include <deque>
#include <uv.h>

namespace tilescope::inline base::os {
namespace {

constexpr std::chrono::milliseconds kProgressInterval(20);

/// libuv's handle types extend each other as C structs do.
template <typename Base, typename Handle>
Base* baseOf(Handle* handle)
{
    return reinterpret_cast<Base*>(handle);
}

template <typename Handle>
void closeHandle(Handle* handle)
{
    if (uv_is_closing(baseOf<uv_handle_t>(handle)) == 0)
        uv_close(baseOf<uv_handle_t>(handle), nullptr);
}

/// Collects what a process writes to one stream.
struct OutputPipe {
    uv_pipe_t pipe{};
    std::array<char, 65536> chunk;
    std::string text;
    bool hasEnded = false;

    void startReading()
    {
        pipe.data = this;
        const auto allocate = [](uv_handle_t* handle, std::size_t, uv_buf_t* buffer) {
            auto& self = *static_cast<OutputPipe*>(handle->data);
            *buffer = uv_buf_init(self.chunk.data(), self.chunk.size());
        };
        const auto take = [](uv_stream_t* stream, ssize_t length, const uv_buf_t* buffer) {
            auto& self = *static_cast<OutputPipe*>(stream->data);
            if (length >= 0) {
                self.text.append(buffer->base, length);
            } else {
                self.hasEnded = true;
                closeHandle(stream);
            }
        };
        uv_read_start(baseOf<uv_stream_t>(&pipe), allocate, take);
    }
};

} // namespace

/// Each process has an event loop of its own, so that threads share nothing.
struct Process::State {
    uv_loop_t loop{};
    uv_timer_t timer{};
    uv_process_t process{};
    uv_pipe_t input{};
    uv_shutdown_t shutdown{};
    std::deque<std::pair<uv_write_t, std::string>> writes;
    OutputPipe output;
    OutputPipe errors;
    std::optional<ProcessExit> exit;

    void run(uv_run_mode mode)
    {
        withoutBrokenPipeSignal([&] { uv_run(&loop, mode); });
    }

    void close()
    {
        uv_walk(&loop, [](uv_handle_t* handle, void*) { closeHandle(handle); }, nullptr);
        uv_run(&loop, UV_RUN_DEFAULT);
        uv_loop_close(&loop);
    }
};

tl::expected<Process, std::string> Process::start(const std::vector<std::string>& command,
                                                  const std::filesystem::path& workingFolder)
{
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (const std::string& word : command)
        words.push_back(const_cast<char*>(word.c_str()));
    words.push_back(nullptr);
    const std::string folder = workingFolder.string();

    auto state = std::make_unique<State>();
    if (const int error = uv_loop_init(&state->loop); error != 0)
        return tl::unexpected(uv_strerror(error));
    uv_timer_init(&state->loop, &state->timer);
    const auto stream = [&](uv_pipe_t& pipe, int direction) {
        uv_pipe_init(&state->loop, &pipe, 0);
        return uv_stdio_container_t{static_cast<uv_stdio_flags>(UV_CREATE_PIPE | direction),
                                    {baseOf<uv_stream_t>(&pipe)}};
    };
    std::array streams{stream(state->input, UV_READABLE_PIPE),
                       stream(state->output.pipe, UV_WRITABLE_PIPE),
                       stream(state->errors.pipe, UV_WRITABLE_PIPE)};
    const auto onExit = [](uv_process_t* process, std::int64_t status, int signal) {
        static_cast<State*>(process->data)->exit = {static_cast<int>(status), signal};
    };
    const uv_process_options_t options{.exit_cb = onExit,
                                       .file = words.front(),
                                       .args = words.data(),
                                       .cwd = folder.empty() ? nullptr : folder.c_str(),
                                       .flags = UV_PROCESS_WINDOWS_HIDE,
                                       .stdio_count = static_cast<int>(streams.size()),
                                       .stdio = streams.data()};
    if (const int error = uv_spawn(&state->loop, &state->process, &options); error != 0) {
        state->close();
        return tl::unexpected(uv_strerror(error));
    }
    state->process.data = state.get();
    state->output.startReading();
    state->errors.startReading();
    return Process(std::move(state));
}

Process::Process(std::unique_ptr<State> state) : m_state(std::move(state)) {}

Process::Process(Process&&) noexcept = default;

Process::~Process()
{
    if (m_state) {
        kill();
        m_state->close();
    }
}

int Process::id() const
{
    return m_state->process.pid;
}

void Process::write(std::string text)
{
    auto& [request, bytes] = m_state->writes.emplace_back(uv_write_t{}, std::move(text));
    const uv_buf_t buffer = uv_buf_init(bytes.data(), bytes.size());
    withoutBrokenPipeSignal([&, pending = &request] {
        uv_write(pending, baseOf<uv_stream_t>(&m_state->input), &buffer, 1, nullptr);
    });
}

void Process::closeInput()
{
    uv_shutdown(&m_state->shutdown, baseOf<uv_stream_t>(&m_state->input),
                [](uv_shutdown_t* request, int) { closeHandle(request->handle); });
}

void Process::disconnect()
{
    closeHandle(&m_state->input);
    closeHandle(&m_state->output.pipe);
}

void Process::poll(std::chrono::milliseconds timeout)
{
    // The timer repeats, or else the loop would block if the timer were due before it began to
    // wait.
    uv_update_time(&m_state->loop);
    uv_timer_start(&m_state->timer, [](uv_timer_t*) {}, timeout.count(), timeout.count());
    m_state->run(UV_RUN_ONCE);
    // A process may have written its last words between the loop's reading and its seeing the end.
    if (m_state->exit || m_state->output.hasEnded)
        m_state->run(UV_RUN_NOWAIT);
}

std::optional<ProcessExit> Process::waitForExit(std::chrono::milliseconds timeout)
{
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    while (!m_state->exit && std::chrono::steady_clock::now() < deadline)
        poll(kProgressInterval);
    return m_state->exit;
}

std::optional<std::string> Process::takeLine()
{
    std::string& text = m_state->output.text;
    const std::size_t end = text.find('\n');
    if (end == std::string::npos)
        return std::nullopt;
    std::string line = text.substr(0, end);
    text.erase(0, end + 1);
    return line;
}

const std::string& Process::output() const
{
    return m_state->output.text;
}

const std::string& Process::errors() const
{
    return m_state->errors.text;
}

bool Process::hasOutputEnded() const
{
    return m_state->output.hasEnded;
}

void Process::terminate()
{
    if (!m_state->exit)
        stopProcessTree(id(), Stop::Request);
}

ProcessExit Process::kill()
{
    if (!m_state->exit)
        stopProcessTree(id(), Stop::Force);
    while (!m_state->exit)
        poll(kProgressInterval);
    return *m_state->exit;
}

tl::expected<ProcessResult, std::string> runProcess(const std::vector<std::string>& command,
                                                    const ProcessOptions& options,
                                                    const Progress& progress)
{
    return Process::start(command, options.workingFolder).map([&](Process process) {
        process.write(options.input);
        process.closeInput();
        while (progress.proceed() && !process.waitForExit(kProgressInterval)) {
        }
        return ProcessResult{process.kill(), process.output(), process.errors()};
    });
}

std::string logExcerpt(std::string_view log)
{
    constexpr std::size_t kMostBytes = 4000;
    log = log.substr(0, kMostBytes);
    return std::string(log.substr(0, log.find_last_not_of("\r\n") + 1));
}

} // namespace tilescope::inline base::os
