#include "kernels/runner/server/compiler.h"
#include "tests/files/support.h"

#include <QScopeGuard>
#include <fstream>

using namespace tilescope;
namespace fs = std::filesystem;

namespace {

void damage(const fs::path& file, const QString& how)
{
    std::string bytes = fileText(file);
    if (how == "a bit flipped")
        bytes[bytes.size() / 2] ^= 1;
    else if (how == "garbage")
        bytes.assign(bytes.size(), 'x');
    else
        bytes.resize(how == "truncated" ? bytes.size() / 2 : 0);
    fs::remove(file);
    if (how == "a folder")
        fs::create_directories(file / "inner");
    else if (how != "deleted")
        std::ofstream(file, std::ios::binary) << bytes;
}

} // namespace

class CompileCacheTest : public QObject {
    Q_OBJECT
private slots:
    void healsADamagedEntry_data()
    {
        QTest::addColumn<QString>("how");
        QTest::addColumn<bool>("hitsChecksum");
        for (const char* how :
             {"truncated", "empty", "garbage", "a bit flipped", "a folder", "deleted"}) {
            QTest::addRow("entry: %s", how) << how << false;
            QTest::addRow("checksum: %s", how) << how << true;
        }
    }

    // CUDA code, reference results and ceilings are kept as bytes, and C code as a compiled file.
    void healsADamagedEntry()
    {
        QFETCH(QString, how);
        QFETCH(bool, hitsChecksum);
        const Scratch folder;
        const Scratch scratch;
        const CompileCache compileCache(folder.path(), scratch.path());
        const auto restore =
            qScopeGuard([before = fs::current_path()] { fs::current_path(before); });
        fs::current_path(scratch.path());
        const std::string bytes(200'000, 'a');
        const std::string source = "int answer(void) { return 42; }";
        compileCache.write("recipe", {bytes});
        QCOMPARE(compileCache.read("recipe"), bytes);
        const std::string assembly = assemblyOf(source, false, compileCache).value();

        for (const fs::path& file :
             std::vector<fs::path>(fs::directory_iterator(folder.path()), {})) {
            if ((file.extension() == ".sum") == hitsChecksum)
                damage(file, how);
        }
        std::string part(bytes.size(), '-');
        QVERIFY(!compileCache.read("recipe") && !compileCache.read("recipe", {part}));
        QCOMPARE(part, std::string(bytes.size(), '-'));
        compileCache.write("recipe", {bytes});
        QCOMPARE(compileCache.read("recipe"), bytes);
        QCOMPARE(assemblyOf(source, false, compileCache).value(), assembly);
    }

    void remakesAProgramThatMayNoLongerStart()
    {
        const Scratch folder;
        const Scratch scratch;
        const CompileCache compileCache(folder.path(), scratch.path());
        fs::permissions(scratch.write("built", "program"), fs::perms::owner_all);
        const fs::path entry = compileCache.adopt("recipe", scratch.path("built"));
        QVERIFY(compileCache.find("recipe") == entry);
        fs::permissions(entry, fs::perms::owner_exec, fs::perm_options::remove);
        QVERIFY(!compileCache.find("recipe"));
    }
};

TILESCOPE_TEST(CompileCacheTest)
#include "compile_cache_test.moc"
