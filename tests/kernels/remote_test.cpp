#include "core/base/os/process.h"
#include "tests/files/support.h"
#include "tests/kernels/variant.h"

#include <QScopeGuard>
#include <csignal>
#include <fmt/format.h>
#include <netinet/in.h>
#include <pwd.h>
#include <unistd.h>

using namespace tilescope;

namespace {

constexpr const char* kSshServer = "/usr/sbin/sshd";

/// OpenSSH's own server and client, with keys and settings that belong to the test.
class LoopbackSsh {
public:
    LoopbackSsh()
    {
        for (const char* key : {"host", "user", "stranger"})
            std::ignore = os::runProcess(
                {"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", m_folder.path(key)});
        if (geteuid() == 0)
            QDir().mkpath("/run/sshd"); // the service makes it, where that runs
        m_port = freePort();
        m_folder.write(
            "settings",
            fmt::format("ListenAddress 127.0.0.1:{0}\n"
                        "HostKey {1}host\n"
                        "AuthorizedKeysFile {1}user.pub\n"
                        "AuthenticationMethods publickey\n"
                        "StrictModes no\n"
                        "PidFile none\n"
                        "SetEnv \"PATH={2}:/usr/bin:/bin\" XDG_CACHE_HOME={3}\n"
                        "ForceCommand echo $PPID > {1}link; exec $SSH_ORIGINAL_COMMAND\n",
                        m_port, m_folder.path(),
                        QCoreApplication::applicationDirPath().toStdString(),
                        qgetenv("XDG_CACHE_HOME").toStdString()));
        m_server.emplace(os::Process::start(
                             {"env", "-i", kSshServer, "-D", "-e", "-f", m_folder.path("settings")})
                             .value());
        while (m_server->errors().find("Server listening") == std::string::npos)
            if (m_server->waitForExit(std::chrono::milliseconds(10)))
                throw std::runtime_error("sshd did not start: " + m_server->errors());
    }

    ~LoopbackSsh()
    {
        // Only the listener ends. A runner whose link was cut must clear up by itself.
        kill(m_server->id(), SIGTERM);
        m_server->waitForExit(std::chrono::seconds(30));
    }

    [[nodiscard]] std::string via(const char* key = "user") const
    {
        return QString("ssh -F none -p %1 -i %2 -o BatchMode=yes -o IdentityAgent=none "
                       "-o LogLevel=ERROR -o StrictHostKeyChecking=accept-new "
                       "-o UserKnownHostsFile=%3 127.0.0.1")
            .arg(QString::number(m_port), path(key), path("known"))
            .toStdString();
    }

    /// Kills the process that serves the latest connection.
    void cutLink() const
    {
        const int process = QByteArray::fromStdString(m_folder.read("link")).trimmed().toInt();
        if (process > 1)
            kill(process, SIGKILL);
    }

private:
    [[nodiscard]] QString path(const char* name) const
    {
        return QString::fromStdString(m_folder.path(name));
    }

    static int freePort()
    {
        const int probe = socket(AF_INET, SOCK_STREAM, 0);
        const auto release = qScopeGuard([probe] { close(probe); });
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t length = sizeof address;
        auto* generic = reinterpret_cast<sockaddr*>(&address);
        if (bind(probe, generic, length) != 0 || getsockname(probe, generic, &length) != 0)
            throw std::runtime_error("No port is free.");
        return ntohs(address.sin_port);
    }

    Scratch m_folder;
    int m_port = 0;
    std::optional<os::Process> m_server;
};

} // namespace

class RemoteTest : public QObject {
    Q_OBJECT
private slots:
    void cleanup() { QTRY_COMPARE(leftovers(), QStringList()); }

    void aCommandStartsTheRunnerElsewhere()
    {
        const Variant variant(kPrefixSum);
        QCOMPARE(variant.faultIn(variant.run({.via = "sh -c 'echo Welcome; exec $0'"})), "");
        QVERIFY(errorOf(variant.run({.via = "sh -c 'echo refused >&2'"}))
                    .contains("which said: refused"));
        QVERIFY(errorOf(variant.run({.via = "true"})).startsWith("No answer came through true."));
        QVERIFY(errorOf(variant.run({.via = R"(sh -c 'echo {\"version\":0}; cat')"}))
                    .contains("another version"));
    }

    void aLinkThatFallsSilentIsGivenUp()
    {
        // Only the first question gets through, but neither end is closed.
        const std::string via = "sh -c '(head -n 1; cat >/dev/null; true) | $0'";
        QVERIFY(errorOf(Variant(kPrefixSum).run({.timeLimitSeconds = 0.1, .via = via}))
                    .contains("was lost"));
    }

    void sshCarriesARunAndItsFailures()
    {
        if (!QFile::exists(kSshServer))
            QSKIP("openssh-server is not installed.");
        const passwd* account = getpwuid(geteuid());
        if (account == nullptr ||
            !os::runProcess({account->pw_shell, "-c", "true"})
                 .map([](const auto& login) { return login.exit.isSuccess(); })
                 .value_or(false))
            QSKIP("This account has no shell to log in to.");
        const LoopbackSsh ssh;
        const Variant variant(kPrefixSum);
        QCOMPARE(variant.faultIn(variant.run({.via = ssh.via()})), "");
        QVERIFY(must(runDiagnostics(ssh.via())).runsCpu);

        const QString refused = errorOf(variant.run({.via = ssh.via("stranger")}));
        QVERIFY2(refused.contains("Permission denied"), qPrintable(refused));

        // The far end has begun the job once a fifth of it is said to be done.
        bool isCut = false;
        const Progress cutter([&](double fraction) {
            if (fraction >= 0.2 && !std::exchange(isCut, true))
                ssh.cutLink();
            return true;
        });
        const auto lost = Variant(kEndless).run({.via = ssh.via()}, cutter);
        QVERIFY2(errorOf(lost).contains("was lost"), qPrintable(errorOf(lost)));
        QCOMPARE(lost.error().kind, Diagnostic::Kind::Missing);
    }
};

TILESCOPE_TEST(RemoteTest)
#include "remote_test.moc"
