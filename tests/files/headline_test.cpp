#include "tests/files/figures.h"
#include "tests/files/support.h"

using namespace tilescope;

namespace {

Figure chartOf(const char* name, const std::string& text)
{
    return figureNamed(name, studyOfText(text));
}

std::string copyKernelWith(const std::string& threads)
{
    return R"(machine: h100
program: |
  __global__ void copy(float* a, float* b) {
    for (int i = threadIdx.x; i < 64; i += blockDim.x) b[i] = a[i];
  }
  float A[64], B[64];
  copy<<<1, )" +
           threads + ">>>(A, B);\n";
}

} // namespace

class HeadlineTest : public QObject {
    Q_OBJECT
private slots:
    void fewLanesAreNotCalledCoalesced()
    {
        QCOMPARE(chartOf("sectors-per-request", copyKernelWith("1")).title.text(),
                 "Requests use only 1 of a warp's 32 lanes");
        QCOMPARE(chartOf("sectors-per-request", copyKernelWith("4")).title.text(),
                 "Requests use only 4 of a warp's 32 lanes");
        QCOMPARE(chartOf("sectors-per-request", copyKernelWith("8")).title.text(),
                 "Requests use only 8 of a warp's 32 lanes");
        QCOMPARE(chartOf("sectors-per-request", copyKernelWith("32")).title.text(),
                 "Requests are coalesced");
    }

    void oneWarpHasNoOccupancyToSpeakOf()
    {
        QCOMPARE(chartOf("occupancy", copyKernelWith("1")).title.text(),
                 "Only one thread runs on the whole GPU");
        QCOMPARE(chartOf("occupancy", copyKernelWith("32")).title.text(),
                 "Only one warp runs on the whole GPU");
    }

    void aParameterIsLabelledByItsStep()
    {
        const auto labelWith = [](const char* step) {
            return chartOf("by-tile-size", kSmallTranspose + "schedule: " + step).x.label.text();
        };
        QCOMPARE(labelWith("split i T"), "tile size T");
        QCOMPARE(labelWith("pad B T"), "padding T");
        QCOMPARE(labelWith("unroll j T"), "unroll factor T");
    }

    void capacityBarsEndAtWhatIsUsed()
    {
        const Figure figure = chartOf("capacity", R"(machine:
  kind: accelerator
  levels: [{name: Buffer, words: 48}, {name: DRAM}]
program: |
  float A[4][4], B[4][4], C[4][4];
  for (int i = 0; i < 4; i++) for (int j = 0; j < 4; j++) for (int k = 0; k < 4; k++)
    C[i][j] += A[i][k] * B[k][j];
schedule: |
  tile i j k by 2
  stage A B C at ko in Buffer
)");
        double percent = 0;
        for (const Series& series : figure.series)
            percent += series.y.at(0);
        QCOMPARE(percent, 25.0); // Three tiles of 4 words.
        QCOMPARE(figure.markers.at(0).value, 100.0);
    }
};

TILESCOPE_TEST(HeadlineTest)
#include "headline_test.moc"
