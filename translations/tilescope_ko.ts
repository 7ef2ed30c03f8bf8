<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ko" sourcelanguage="en">
<context>
<name>Tilescope</name>
<message>
<source>
$ tilescope %1 %2</source>
<translation>
$ tilescope %1 %2</translation>
</message>
<message>
<source>
%1</source>
<translation>
%1</translation>
</message>
<message>
<source>
%1.</source>
<translation>
%1.</translation>
</message>
<message>
<source>
%1. Measured on %2.</source>
<translation>
%1. %2에서 측정했습니다.</translation>
</message>
<message>
<source>
%1. Recorded on %2.</source>
<translation>
%1. %2에서 기록했습니다.</translation>
</message>
<message>
<source>
Best by %1: %2.</source>
<translation>
%1 기준 최선: %2.</translation>
</message>
<message>
<source>  Arithmetic</source>
<translation>  연산</translation>
</message>
<message>
<source>  at %1</source>
<translation>  참조 %1</translation>
</message>
<message>
<source>  atomic</source>
<translation>  원자적 연산</translation>
</message>
<message>
<source>  capacity</source>
<translation>  용량</translation>
</message>
<message>
<source>  coherence</source>
<translation>  일관성</translation>
</message>
<message>
<source>  compulsory</source>
<translation>  필수</translation>
</message>
<message>
<source>  conflict</source>
<translation>  충돌</translation>
</message>
<message>
<source>  in %1</source>
<translation>  배열 %1</translation>
</message>
<message>
<source>  line %1</source>
<translation>  %1번 줄</translation>
</message>
<message>
<source>  load</source>
<translation>  로드</translation>
</message>
<message>
<source>  resource</source>
<translation>  자원</translation>
</message>
<message>
<source>  store</source>
<translation>  저장</translation>
</message>
<message>
<source>"%1" is not a value or a rising range.</source>
<translation>"%1": 값도 아니고 증가하는 범위도 아닙니다.</translation>
</message>
<message>
<source>% missed, conflicts apart</source>
<translation>미스율(%), 충돌 제외</translation>
</message>
<message>
<source>% of accesses and operations</source>
<translation>접근과 연산의 비율(%)</translation>
</message>
<message>
<source>% of outcomes predicted</source>
<translation>예측이 맞은 비율(%)</translation>
</message>
<message>
<source>% of steps</source>
<translation>이동 비율(%)</translation>
</message>
<message>
<source>% of steps alike</source>
<translation>같은 간격으로 이동한 비율(%)</translation>
</message>
<message>
<source>% of the capacity in use</source>
<translation>용량 사용률(%)</translation>
</message>
<message>
<source>% of the work</source>
<translation>작업 비중(%)</translation>
</message>
<message>
<source>% predicted</source>
<translation>적중률(%)</translation>
</message>
<message>
<source>% that miss</source>
<translation>미스율(%)</translation>
</message>
<message>
<source>% used</source>
<translation>사용률(%)</translation>
</message>
<message>
<source>% used of each line</source>
<translation>라인별 사용률(%)</translation>
</message>
<message>
<source>%1</source>
<translation>%1</translation>
</message>
<message>
<source>%1
  %2 %3</source>
<translation>%1
  %2 %3</translation>
</message>
<message>
<source>%1
  This works instead: %2</source>
<translation>%1
  대신 이렇게 하면 됩니다: %2</translation>
</message>
<message>
<source>%1
%2
</source>
<translation>%1
%2
</translation>
</message>
<message>
<source>%1
%2
%3: from %4 to %5</source>
<translation>%1
%2
%3: %4부터 %5까지</translation>
</message>
<message>
<source>%1 </source>
<translation>%1 </translation>
</message>
<message>
<source>%1  %2 of %3 wrong</source>
<translation>%1  %3개 중 %2개 틀림</translation>
</message>
<message>
<source>%1  ·  %2</source>
<translation>%1  ·  %2</translation>
</message>
<message>
<source>%1  ·  results not compared</source>
<translation>%1  ·  결과는 비교하지 않음</translation>
</message>
<message>
<source>%1  ·  ≈ marks an estimate</source>
<translation>%1  ·  ≈는 추정값</translation>
</message>
<message>
<source>%1 %2</source>
<translation>%1 %2</translation>
</message>
<message>
<source>%1 %2 **%3**</source>
<translation>%1 %2 **%3**</translation>
</message>
<message>
<source>%1 %2 GB/s</source>
<translation>%1 %2 GB/s</translation>
</message>
<message>
<source>%1 %2 misses in all</source>
<translation>%2 미스 총 %1</translation>
</message>
<message>
<source>%1 (%2 threads)</source>
<translation>%1(스레드 %2개)</translation>
</message>
<message>
<source>%1 (%2)</source>
<translation>%1 (%2)</translation>
</message>
<message>
<source>%1 (%2) at %3, on %4</source>
<translation>%4에서 %3 조건으로 %1 (%2)</translation>
</message>
<message>
<source>%1 (%2) is large enough for that.</source>
<translation>%1(%2)에 충분히 들어갑니다.</translation>
</message>
<message>
<source>%1 (%2): %3</source>
<translation>%1 (%2): %3</translation>
</message>
<message>
<source>%1 (%2, %3 threads)</source>
<translation>%1(%2, 스레드 %3개)</translation>
</message>
<message>
<source>%1 (%2, one thread)</source>
<translation>%1(%2, 스레드 1개)</translation>
</message>
<message>
<source>%1 (estimated)</source>
<translation>%1(추정)</translation>
</message>
<message>
<source>%1 (faulty kernel)</source>
<translation>%1 (결함이 있는 커널)</translation>
</message>
<message>
<source>%1 (measured)</source>
<translation>%1 (측정)</translation>
</message>
<message>
<source>%1 (no result)</source>
<translation>%1(결과 없음)</translation>
</message>
<message>
<source>%1 (not compared: %2)</source>
<translation>%1 (비교 제외: %2)</translation>
</message>
<message>
<source>%1 (recorded)</source>
<translation>%1 (기록)</translation>
</message>
<message>
<source>%1 (unverified)</source>
<translation>%1(검증 안 됨)</translation>
</message>
<message>
<source>%1 (without %2)</source>
<translation>%1(%2 없이)</translation>
</message>
<message>
<source>%1 (wrong result)</source>
<translation>%1(틀린 결과)</translation>
</message>
<message>
<source>%1 **%2:** %3</source>
<translation>%1 **%2:** %3</translation>
</message>
<message>
<source>%1 **adds to** %2</source>
<translation>%1은 %2에 **더합니다**</translation>
</message>
<message>
<source>%1 **hit**: a prefetch asked for its line ahead of time.</source>
<translation>%1 **히트**: 프리페치가 그 라인을 미리 요청했습니다.</translation>
</message>
<message>
<source>%1 **hit**: it came in with %2, on the same line.</source>
<translation>%1 **히트**: %2과 같은 라인에 실려 왔습니다.</translation>
</message>
<message>
<source>%1 **hit**: its line is the last one that was used.</source>
<translation>%1 **히트**: 바로 직전에 접근한 라인입니다.</translation>
</message>
<message>
<source>%1 **hit**: last used %2 lines ago, and %3 holds %4.</source>
<translation>%1 **히트**: 그사이 라인 %2개에 접근했고, %3에는 %4개가 들어갑니다.</translation>
</message>
<message>
<source>%1 **hit**: last used %2 lines ago, but none of them took its place.</source>
<translation>%1 **히트**: 그사이 라인 %2개에 접근했지만 밀려나지 않았습니다.</translation>
</message>
<message>
<source>%1 **hit**: only one other line was used since this one.</source>
<translation>%1 **히트**: 그사이 접근한 다른 라인은 하나뿐입니다.</translation>
</message>
<message>
<source>%1 **hit**: the prefetcher brought its line ahead of time.</source>
<translation>%1 **히트**: 프리페처가 라인을 미리 가져왔습니다.</translation>
</message>
<message>
<source>%1 **in parallel**</source>
<translation>%1 **병렬**</translation>
</message>
<message>
<source>%1 **missed**: LRU would have kept its line, but tree PLRU only approximates LRU.</source>
<translation>%1 **미스**: LRU라면 이 라인이 남아 있었겠지만, 트리 PLRU는 LRU를 근사할 뿐입니다.</translation>
</message>
<message>
<source>%1 **missed**: core %2 wrote %3, which is on the same line.</source>
<translation>%1 **미스**: 코어 %2가 같은 라인에 있는 %3에 썼습니다.</translation>
</message>
<message>
<source>%1 **missed**: core %2 wrote this same element, which took its line.</source>
<translation>%1 **미스**: 코어 %2가 같은 원소에 쓰면서 라인을 가져갔습니다.</translation>
</message>
<message>
<source>%1 **missed**: its line was not brought in when it was last written.</source>
<translation>%1 **미스**: 마지막으로 값을 쓸 때 라인을 가져오지 않았습니다.</translation>
</message>
<message>
<source>%1 **missed**: its line was not used in the last %2 accesses.</source>
<translation>%1 **미스**: 최근 %2번의 접근에 이 라인은 없었습니다.</translation>
</message>
<message>
<source>%1 **missed**: its line was prefetched, but evicted before this first use.</source>
<translation>%1 **미스**: 라인을 프리페치했지만, 사용하기도 전에 내보냈습니다.</translation>
</message>
<message>
<source>%1 **missed**: its line was used lately, but %2 does not evict by last use.</source>
<translation>%1 **미스**: 최근에 접근했지만, %2은 사용 순서대로 내보내지 않습니다.</translation>
</message>
<message>
<source>%1 **missed**: its set has one way, and another line has taken it.</source>
<translation>%1 **미스**: 세트에 웨이가 하나뿐인데, 다른 라인이 차지했습니다.</translation>
</message>
<message>
<source>%1 **missed**: last used %2 lines ago, and %3 holds only %4.</source>
<translation>%1 **미스**: 그사이 라인 %2개에 접근했고, %3에는 %4개만 들어갑니다.</translation>
</message>
<message>
<source>%1 **missed**: last used only %2 lines ago, but %3 of them share its set.</source>
<translation>%1 **미스**: 그사이 접근한 라인은 %2개뿐이지만 %3개가 같은 세트입니다.</translation>
</message>
<message>
<source>%1 **missed**: prefetched lines pushed its line out of %2.</source>
<translation>%1 **미스**: 프리페치한 라인들이 이 라인을 %2에서 밀어냈습니다.</translation>
</message>
<message>
<source>%1 **missed**: this core has not touched its line before.</source>
<translation>%1 **미스**: 이 코어는 이 라인에 처음 접근합니다.</translation>
</message>
<message>
<source>%1 **missed**: this core has not used its line in the run's last %2 accesses.</source>
<translation>%1 **미스**: 이 코어는 최근 %2번의 접근 동안 이 라인을 쓰지 않았습니다.</translation>
</message>
<message>
<source>%1 **missed**: this is the first touch of its line.</source>
<translation>%1 **미스**: 이 라인에 처음 접근합니다.</translation>
</message>
<message>
<source>%1 **reads** %2</source>
<translation>%1은 %2을 **읽습니다**</translation>
</message>
<message>
<source>%1 **writes** %2</source>
<translation>%1은 %2에 **씁니다**</translation>
</message>
<message>
<source>%1 = %2 is enough, and more gains nothing</source>
<translation>%1 = %2이면 충분하고, 더 늘려도 이득이 없습니다</translation>
</message>
<message>
<source>%1 &gt; %2 words</source>
<translation>%1 &gt; %2워드</translation>
</message>
<message>
<source>%1 A vector access starts there, but the address is not a multiple of the vector's size, so a GPU stops with an error.</source>
<translation>%1 여기서 벡터 접근이 시작되지만 주소가 벡터 크기의 배수가 아니므로 GPU가 오류를 내고 멈춥니다.</translation>
</message>
<message>
<source>%1 Even the lanes of one warp need not run in step.</source>
<translation>%1 같은 워프의 레인들도 항상 동시에 실행되는 것은 아닙니다.</translation>
</message>
<message>
<source>%1 GFLOP/s</source>
<translation>%1 GFLOP/s</translation>
</message>
<message>
<source>%1 In all, %2 break.</source>
<translation>%1 모두 %2개가 깨집니다.</translation>
</message>
<message>
<source>%1 It is at %2.</source>
<translation>%1 현재 위치는 %2입니다.</translation>
</message>
<message>
<source>%1 It is filled.</source>
<translation>%1 채워져 있습니다.</translation>
</message>
<message>
<source>%1 It is in this block's tile.</source>
<translation>%1 이 블록의 타일에 속합니다.</translation>
</message>
<message>
<source>%1 It is masked off.</source>
<translation>%1 마스크되어 쉬고 있습니다.</translation>
</message>
<message>
<source>%1 It is not filled yet.</source>
<translation>%1 아직 채워지지 않았습니다.</translation>
</message>
<message>
<source>%1 It reads %2.</source>
<translation>%1 %2을 읽습니다.</translation>
</message>
<message>
<source>%1 It writes %2.</source>
<translation>%1 %2에 씁니다.</translation>
</message>
<message>
<source>%1 Its lanes: %2.</source>
<translation>%1 해당 레인: %2.</translation>
</message>
<message>
<source>%1 Lanes that read it: %2.</source>
<translation>%1 이것을 읽는 레인: %2.</translation>
</message>
<message>
<source>%1 Lanes that write it: %2.</source>
<translation>%1 여기에 쓰는 레인: %2.</translation>
</message>
<message>
<source>%1 No thread of the block has written that element, so it can hold any value.</source>
<translation>%1 블록의 어느 스레드도 그 원소에 쓴 적이 없으므로 어떤 값이든 들어 있을 수 있습니다.</translation>
</message>
<message>
<source>%1 Only one lane is active, so there is nothing to coalesce.</source>
<translation>%1 활성 레인이 하나뿐이므로 병합할 것이 없습니다.</translation>
</message>
<message>
<source>%1 Or add %2 to see what %3 measured.</source>
<translation>%1 또는 %2을 추가하면 %3에서 측정한 결과를 볼 수 있습니다.</translation>
</message>
<message>
<source>%1 Or update the driver.</source>
<translation>%1 또는 드라이버를 업데이트하세요.</translation>
</message>
<message>
<source>%1 Other inputs, with many distinct values, show no error either.</source>
<translation>%1 서로 다른 값이 많은 별도의 입력에서도 오류가 나타나지 않았습니다.</translation>
</message>
<message>
<source>%1 PEs</source>
<translation>PE %1개</translation>
</message>
<message>
<source>%1 PEs add into %2.</source>
<translation>PE %1개가 %2에 더합니다.</translation>
</message>
<message>
<source>%1 PEs in column %2</source>
<translation>%2열의 PE %1개</translation>
</message>
<message>
<source>%1 PEs in row %2</source>
<translation>%2행의 PE %1개</translation>
</message>
<message>
<source>%1 PEs share each word of %2</source>
<translation>PE %1개가 %2의 각 워드를 공유합니다</translation>
</message>
<message>
<source>%1 Running %2 would take minutes.</source>
<translation>%1 %2을 실행하려면 몇 분이 걸립니다.</translation>
</message>
<message>
<source>%1 SMs, with room for %2 each</source>
<translation>SM %1개, 각각 %2개 수용</translation>
</message>
<message>
<source>%1 That is outside the array, which has no elements.</source>
<translation>%1 이 배열에는 원소가 없으므로 범위를 벗어난 접근입니다.</translation>
</message>
<message>
<source>%1 That is outside the array, whose last element is %2.</source>
<translation>%1 배열의 마지막 원소는 %2이므로 범위를 벗어난 접근입니다.</translation>
</message>
<message>
<source>%1 The requests are coalesced.</source>
<translation>%1 요청이 병합(coalescing)되어 있습니다.</translation>
</message>
<message>
<source>%1 The same data would fit in %2. Let neighbouring lanes access neighbouring elements, from the start of a sector.</source>
<translation>%1 같은 데이터는 %2개에 들어갑니다. 이웃한 레인이 섹터의 시작부터 이웃한 원소에 접근하게 하세요.</translation>
</message>
<message>
<source>%1 The stated inputs hide the error, so the values shown come from other inputs, with many distinct values.</source>
<translation>%1 지정한 입력에서는 오류가 드러나지 않으므로, 표시된 값은 서로 다른 값이 많은 별도의 입력으로 얻은 것입니다.</translation>
</message>
<message>
<source>%1 The timed runs did not show the race. In this run the forced loop's iterations all read before any of them wrote, as threads may.</source>
<translation>%1 시간을 잰 실행에서는 경쟁 상태가 드러나지 않았습니다. 이 실행에서는 강제한 루프의 모든 반복이 먼저 읽은 다음에 썼으며, 스레드도 이렇게 실행될 수 있습니다.</translation>
</message>
<message>
<source>%1 The timed runs did not show the race. This run took the forced loop's iterations from last to first, as threads may.</source>
<translation>%1 시간을 잰 실행에서는 경쟁 상태가 드러나지 않았습니다. 이 실행은 강제한 루프의 반복을 마지막부터 거꾸로 수행했으며, 스레드도 이 순서로 실행될 수 있습니다.</translation>
</message>
<message>
<source>%1 The warp writes %2 of %3, and the block %4.</source>
<translation>%1 워프는 %3의 원소 %2개를, 블록은 %4개를 씁니다.</translation>
</message>
<message>
<source>%1 They are a sample, one slice in %2, since all would take minutes.</source>
<translation>%1 전부 비교하면 몇 분이 걸리므로, 조각 %2개 중 하나꼴로 뽑은 표본입니다.</translation>
</message>
<message>
<source>%1 This block never touches it.</source>
<translation>%1 이 블록은 접근하지 않습니다.</translation>
</message>
<message>
<source>%1 This block touches it at another time.</source>
<translation>%1 이 블록이 다른 때에 접근합니다.</translation>
</message>
<message>
<source>%1 This is a recording.</source>
<translation>%1 기록된 결과입니다.</translation>
</message>
<message>
<source>%1 a block</source>
<translation>블록당 %1</translation>
</message>
<message>
<source>%1 accesses in all</source>
<translation>접근 총 %1</translation>
</message>
<message>
<source>%1 adds %2 to %3</source>
<translation>%1이 %3를 %2 늘립니다</translation>
</message>
<message>
<source>%1 allows %2 GFLOP/s, and the kernel reaches %3 of that</source>
<translation>%1의 상한은 %2 GFLOP/s이며, 커널은 그 %3에 이릅니다</translation>
</message>
<message>
<source>%1 already counts a loop around this one.</source>
<translation>%1은 이미 바깥 루프의 변수입니다.</translation>
</message>
<message>
<source>%1 also writes %2, which is declared outside these loops.</source>
<translation>%1은 이 루프들 밖에서 선언된 %2에도 씁니다.</translation>
</message>
<message>
<source>%1 and %2 GPUs</source>
<translation>%1와 GPU %2개</translation>
</message>
<message>
<source>%1 and %2 are equal in %3</source>
<translation>%1과 %2는 %3이 같습니다</translation>
</message>
<message>
<source>%1 and %2 are nested, not neighbours.</source>
<translation>%1과 %2은 이웃한 루프가 아니라 중첩된 루프입니다.</translation>
</message>
<message>
<source>%1 and %2 are spread over different hardware.</source>
<translation>%1과 %2은 서로 다른 하드웨어에 배정되어 있습니다.</translation>
</message>
<message>
<source>%1 and %2 both touch %3 from different blocks of one kernel, and blocks cannot wait for each other.</source>
<translation>%1과 %2이 한 커널의 서로 다른 블록에서 %3에 접근하는데, 블록끼리는 서로를 기다릴 수 없습니다.</translation>
</message>
<message>
<source>%1 and %2 both touch %3 from different threads, with no barrier between them.</source>
<translation>%1과 %2이 사이에 배리어 없이 서로 다른 스레드에서 %3에 접근합니다.</translation>
</message>
<message>
<source>%1 and %2 count in opposite directions.</source>
<translation>%1과 %2은 세는 방향이 반대입니다.</translation>
</message>
<message>
<source>%1 and %2 lie in different loops.</source>
<translation>%1과 %2은 서로 다른 루프 안에 있습니다.</translation>
</message>
<message>
<source>%1 and %2 need a question in the same step.</source>
<translation>%1과 %2을 쓰려면 같은 단계에 질문이 있어야 합니다.</translation>
</message>
<message>
<source>%1 and %2 use %3 under different thread loops, so no thread can keep it in registers.</source>
<translation>%1과 %2이 서로 다른 스레드 루프에서 %3을 사용하므로, 어느 스레드도 레지스터에 둘 수 없습니다.</translation>
</message>
<message>
<source>%1 and one GPU</source>
<translation>%1와 GPU 1개</translation>
</message>
<message>
<source>%1 are only for a GIF.</source>
<translation>%1은 GIF에만 씁니다.</translation>
</message>
<message>
<source>%1 as watched</source>
<translation>관찰 규모의 %1</translation>
</message>
<message>
<source>%1 assigns a value.</source>
<translation>%1은 값을 대입합니다.</translation>
</message>
<message>
<source>%1 at %2</source>
<translation>%2의 %1</translation>
</message>
<message>
<source>%1 before</source>
<translation>%1 이전</translation>
</message>
<message>
<source>%1 belongs to the program, so its shape is fixed.</source>
<translation>%1은 프로그램의 배열이라 모양을 바꿀 수 없습니다.</translation>
</message>
<message>
<source>%1 bits</source>
<translation>%1비트</translation>
</message>
<message>
<source>%1 blocks</source>
<translation>블록 %1개</translation>
</message>
<message>
<source>%1 blocks, each of %2</source>
<translation>블록 %1개, 각각 %2</translation>
</message>
<message>
<source>%1 brings %2 to 0</source>
<translation>%1에서는 %2가 0이 됩니다</translation>
</message>
<message>
<source>%1 by %2</source>
<translation>%2에 따른 %1</translation>
</message>
<message>
<source>%1 bytes a line</source>
<translation>라인당 %1바이트</translation>
</message>
<message>
<source>%1 cache</source>
<translation>%1 캐시</translation>
</message>
<message>
<source>%1 calls itself with the address of one of its own variables.</source>
<translation>%1이 자신의 지역 변수의 주소를 넘기며 재귀 호출합니다.</translation>
</message>
<message>
<source>%1 calls itself, and changes a pointer outside it.</source>
<translation>%1은 재귀 함수인데, 함수 바깥의 포인터를 바꿉니다.</translation>
</message>
<message>
<source>%1 calls itself, and nothing tells its first arguments.</source>
<translation>%1은 재귀 함수인데, 첫 호출의 인자를 알 수 없습니다.</translation>
</message>
<message>
<source>%1 cannot be %2.</source>
<translation>%1에는 %2을 쓸 수 없습니다.</translation>
</message>
<message>
<source>%1 cannot be a name here.</source>
<translation>%1은 여기서 이름으로 쓸 수 없습니다.</translation>
</message>
<message>
<source>%1 cannot be converted here, since the rows of a vector of vectors must be made at once, with one length.</source>
<translation>벡터의 벡터는 모든 행을 같은 길이로 한꺼번에 만들어야 하므로, 여기서 %1은(는) 변환할 수 없습니다.</translation>
</message>
<message>
<source>%1 cannot be converted here.</source>
<translation>여기서는 %1을 변환할 수 없습니다.</translation>
</message>
<message>
<source>%1 cannot be declared %2 here.</source>
<translation>여기서는 %1을 %2으로 선언할 수 없습니다.</translation>
</message>
<message>
<source>%1 cannot be the name of a loop.</source>
<translation>%1은 루프 이름으로 쓸 수 없습니다.</translation>
</message>
<message>
<source>%1 cannot end a function that calls itself.</source>
<translation>재귀 함수는 %1로 끝낼 수 없습니다.</translation>
</message>
<message>
<source>%1 cannot have the type %2.</source>
<translation>%1의 타입은 %2일 수 없습니다.</translation>
</message>
<message>
<source>%1 cannot name a parameter.</source>
<translation>%1은 매개변수 이름으로 쓸 수 없습니다.</translation>
</message>
<message>
<source>%1 capacity</source>
<translation>용량 %1</translation>
</message>
<message>
<source>%1 catches %2 of the global traffic</source>
<translation>%1이 전역 트래픽의 %2를 흡수합니다</translation>
</message>
<message>
<source>%1 causes %2 of the %3 misses</source>
<translation>%3 미스의 %2가 %1에서 납니다</translation>
</message>
<message>
<source>%1 coherence</source>
<translation>일관성 %1</translation>
</message>
<message>
<source>%1 compulsory</source>
<translation>필수 %1</translation>
</message>
<message>
<source>%1 conflict</source>
<translation>충돌 %1</translation>
</message>
<message>
<source>%1 copies</source>
<translation>%1벌</translation>
</message>
<message>
<source>%1 cores</source>
<translation>코어 %1개</translation>
</message>
<message>
<source>%1 could both update the %2 in %3: one at %4, the other at %5.</source>
<translation>%1이 모두 %3의 %2을 갱신할 수 있습니다. 하나는 %4에서, 다른 하나는 %5에서 갱신합니다.</translation>
</message>
<message>
<source>%1 crashed: %2.</source>
<translation>%1이 비정상 종료했습니다: %2.</translation>
</message>
<message>
<source>%1 cuts %2 %3</source>
<translation>%1이 %2를 %3 줄입니다</translation>
</message>
<message>
<source>%1 cuts %2 by %3</source>
<translation>%1이 %2를 %3 줄입니다</translation>
</message>
<message>
<source>%1 cycles</source>
<translation>%1사이클</translation>
</message>
<message>
<source>%1 did not run. %2</source>
<translation>%1 실행에 실패했습니다. %2</translation>
</message>
<message>
<source>%1 differs from computer to computer.</source>
<translation>%1은 컴퓨터마다 다릅니다.</translation>
</message>
<message>
<source>%1 divided an integer by zero.</source>
<translation>%1이 정수를 0으로 나누었습니다.</translation>
</message>
<message>
<source>%1 divides a sum of loop variables by a positive constant.</source>
<translation>%1은 루프 변수의 합을 양의 상수로 나눕니다.</translation>
</message>
<message>
<source>%1 divides by zero.</source>
<translation>%1은 0으로 나눕니다.</translation>
</message>
<message>
<source>%1 does best</source>
<translation>%1일 때 가장 좋습니다</translation>
</message>
<message>
<source>%1 does not compute each element of %2 by itself.</source>
<translation>%1은 %2의 각 원소를 독립적으로 계산하지 않습니다.</translation>
</message>
<message>
<source>%1 does not count up from 0, as the inside of a tile does.</source>
<translation>%1은 타일 안쪽 루프처럼 0부터 올라가지 않습니다.</translation>
</message>
<message>
<source>%1 does not lie directly inside %2.</source>
<translation>%1은 %2의 바로 안쪽에 있지 않습니다.</translation>
</message>
<message>
<source>%1 does not set a key of the machine.</source>
<translation>%1은(는) 머신의 키를 설정하지 않습니다.</translation>
</message>
<message>
<source>%1 does not set a parameter.</source>
<translation>%1은 매개변수를 설정하지 않습니다.</translation>
</message>
<message>
<source>%1 elements</source>
<translation>원소 %1개</translation>
</message>
<message>
<source>%1 fails.</source>
<translation>%1: 실패.</translation>
</message>
<message>
<source>%1 fan-out along %2</source>
<translation>%1의 %2 방향 팬아웃</translation>
</message>
<message>
<source>%1 fills about %2% of it.</source>
<translation>%1: 약 %2% 차지.</translation>
</message>
<message>
<source>%1 fills under 1% of it.</source>
<translation>%1: 1% 미만 차지.</translation>
</message>
<message>
<source>%1 first uses</source>
<translation>첫 사용 %1</translation>
</message>
<message>
<source>%1 for every layer costs %2 the %3.</source>
<translation>모든 레이어에 %1을 쓰면 %3이 %2가 됩니다.</translation>
</message>
<message>
<source>%1 free</source>
<translation>여유 %1</translation>
</message>
<message>
<source>%1 gives the fewest %2</source>
<translation>%1일 때 %2가 가장 적습니다</translation>
</message>
<message>
<source>%1 goes to the card at %2 GB/s from pinned memory, and %3 from pageable</source>
<translation>%1를 카드로 보낼 때 고정 메모리는 %2 GB/s, 페이징 가능 메모리는 %3입니다</translation>
</message>
<message>
<source>%1 had no value, so it is a new parameter, set to %2.</source>
<translation>%1에 값이 없어 새 매개변수로 보고 %2으로 정했습니다.</translation>
</message>
<message>
<source>%1 has %2 bytes, which is too little for one %3.</source>
<translation>%1은 %2바이트여서 %3 하나를 담기에도 부족합니다.</translation>
</message>
<message>
<source>%1 has %2 dimensions.</source>
<translation>%1은 %2차원입니다.</translation>
</message>
<message>
<source>%1 has %2 here, and this file does not.</source>
<translation>%1에는 여기에 %2이 있는데, 이 파일에는 없습니다.</translation>
</message>
<message>
<source>%1 has %2 iterations, and %3 fans out to only %4.</source>
<translation>%1의 반복은 %2번인데, %3의 팬아웃은 %4뿐입니다.</translation>
</message>
<message>
<source>%1 has %2 lines, and the limit is %3.</source>
<translation>%1에 라인이 %2개 있는데, 한도는 %3개입니다.</translation>
</message>
<message>
<source>%1 has a comma outside a function.</source>
<translation>%1에서 쉼표가 함수 밖에 있습니다.</translation>
</message>
<message>
<source>%1 has a value only in a kernel.</source>
<translation>%1은 커널 안에서만 값을 가집니다.</translation>
</message>
<message>
<source>%1 has changed since it was read, so it is left as it is.</source>
<translation>%1을 읽은 뒤에 그 내용이 바뀌었으므로 덮어쓰지 않았습니다.</translation>
</message>
<message>
<source>%1 has more values than the limit of %2.</source>
<translation>%1의 값이 한도인 %2개보다 많습니다.</translation>
</message>
<message>
<source>%1 has no buffer that each iteration of a serial loop fills anew.</source>
<translation>%1에는 직렬 루프의 반복마다 새로 채우는 버퍼가 없습니다.</translation>
</message>
<message>
<source>%1 has no copies to widen.</source>
<translation>%1에는 넓힐 복사가 없습니다.</translation>
</message>
<message>
<source>%1 has no dimension %2.</source>
<translation>%1에는 차원 %2이 없습니다.</translation>
</message>
<message>
<source>%1 has no effect on this file.</source>
<translation>%1은 이 파일에 아무 영향도 주지 않습니다.</translation>
</message>
<message>
<source>%1 has no field %2.</source>
<translation>%1에는 필드 %2이 없습니다.</translation>
</message>
<message>
<source>%1 has no finite value.</source>
<translation>%1의 값이 유한하지 않습니다.</translation>
</message>
<message>
<source>%1 has no key %2.</source>
<translation>%1에는 %2 키가 없습니다.</translation>
</message>
<message>
<source>%1 has no rows to fold.</source>
<translation>%1에는 접을 행이 없습니다.</translation>
</message>
<message>
<source>%1 has no size, so it is taken to be %2.</source>
<translation>%1에 크기가 없어 %2으로 간주합니다.</translation>
</message>
<message>
<source>%1 has no step %2.</source>
<translation>%1에는 %2 단계가 없습니다.</translation>
</message>
<message>
<source>%1 has no usual values to sweep.</source>
<translation>%1에는 스윕할 기본값이 없습니다.</translation>
</message>
<message>
<source>%1 has not been used lately.</source>
<translation>%1은(는) 최근에 사용되지 않았습니다.</translation>
</message>
<message>
<source>%1 has reached %2 so far.</source>
<translation>%1은 지금까지 %2입니다.</translation>
</message>
<message>
<source>%1 has the type %2, which cannot hold %3.</source>
<translation>%1의 타입은 %2이므로 %3을 담을 수 없습니다.</translation>
</message>
<message>
<source>%1 holds an iteration of %2 of the %3 loops</source>
<translation>루프 %3개 중 %2개는 반복 한 번이 %1에 들어갑니다</translation>
</message>
<message>
<source>%1 holds every array already.</source>
<translation>%1에는 이미 모든 배열이 있습니다.</translation>
</message>
<message>
<source>%1 holds more than the loop %2.</source>
<translation>%1 안에는 루프 %2 말고 다른 것도 있습니다.</translation>
</message>
<message>
<source>%1 holds one iteration of %2, and no more</source>
<translation>%1에는 %2의 반복 한 번까지만 들어갑니다</translation>
</message>
<message>
<source>%1 holds only one statement or loop, so nothing changes.</source>
<translation>%1 안에는 문장이나 루프가 하나뿐이라 바뀌는 것이 없습니다.</translation>
</message>
<message>
<source>%1 in %2</source>
<translation>%1 (%2)</translation>
</message>
<message>
<source>%1 in L1, %2 in the last cache</source>
<translation>L1에서 %1번, 마지막 캐시에서 %2번</translation>
</message>
<message>
<source>%1 in all levels and the arithmetic</source>
<translation>모든 계층과 연산의 %1</translation>
</message>
<message>
<source>%1 in line %2</source>
<translation>%2번째 줄의 %1</translation>
</message>
<message>
<source>%1 in lines %2 and %3</source>
<translation>%2번째 줄과 %3번째 줄의 %1</translation>
</message>
<message>
<source>%1 in space</source>
<translation>%1 공간</translation>
</message>
<message>
<source>%1 in the real run</source>
<translation>실제 실행의 %1</translation>
</message>
<message>
<source>%1 in time</source>
<translation>%1 시간</translation>
</message>
<message>
<source>%1 independent chains run at %2 the speed of one</source>
<translation>독립된 사슬 %1개의 속도는 하나일 때의 %2입니다</translation>
</message>
<message>
<source>%1 is %2</source>
<translation>%1는 %2</translation>
</message>
<message>
<source>%1 is %2, and should be %3.</source>
<translation>%1은 %3이어야 하는데 %2입니다.</translation>
</message>
<message>
<source>%1 is %2.</source>
<translation>%1은 %2입니다.</translation>
</message>
<message>
<source>%1 is **preloaded**, a row of PEs each cycle: %2 of %3. Nothing multiplies yet.</source>
<translation>%1을 사이클마다 PE 한 행씩 **미리 싣습니다**(%3행 중 %2). 아직 곱셈은 하지 않습니다.</translation>
</message>
<message>
<source>%1 is C++ that the editor does not read.</source>
<translation>%1은 편집기가 읽지 않는 C++ 문법입니다.</translation>
</message>
<message>
<source>%1 is a %2, which is not supported.</source>
<translation>%1의 타입은 지원하지 않는 %2입니다.</translation>
</message>
<message>
<source>%1 is a bit-field, and those are not supported.</source>
<translation>%1은 비트 필드이며, 비트 필드는 지원하지 않습니다.</translation>
</message>
<message>
<source>%1 is a pointer to a function, which cannot be converted.</source>
<translation>%1은(는) 함수 포인터이므로 변환할 수 없습니다.</translation>
</message>
<message>
<source>%1 is a table of rows. Reading a row's pointer is not counted as an access.</source>
<translation>%1은 행 포인터의 표입니다. 행 포인터를 읽는 것은 접근으로 세지 않습니다.</translation>
</message>
<message>
<source>%1 is about as good as any</source>
<translation>%1도 최선과 거의 같습니다</translation>
</message>
<message>
<source>%1 is already declared, or is used before this line.</source>
<translation>%1은 이미 선언되었거나 이 줄보다 앞에서 쓰였습니다.</translation>
</message>
<message>
<source>%1 is already given on line %2.</source>
<translation>%1은 %2번 줄에 이미 있습니다.</translation>
</message>
<message>
<source>%1 is already staged in %2.</source>
<translation>%1은 이미 %2에 스테이징되어 있습니다.</translation>
</message>
<message>
<source>%1 is ambiguous: %2 loops have that name.</source>
<translation>%1은 모호합니다. 이름이 같은 루프가 %2개 있습니다.</translation>
</message>
<message>
<source>%1 is an array of structs that hold pointers or long arrays, which is not supported.</source>
<translation>%1은 포인터나 긴 배열을 담은 구조체의 배열인데, 이는 지원하지 않습니다.</translation>
</message>
<message>
<source>%1 is bound already.</source>
<translation>%1은 이미 바인딩되어 있습니다.</translation>
</message>
<message>
<source>%1 is called from a lambda with parameters, whose values are not known.</source>
<translation>%1은(는) 매개변수가 있는 람다 안에서 호출되는데, 그 매개변수의 값을 알 수 없습니다.</translation>
</message>
<message>
<source>%1 is declared further in than this.</source>
<translation>%1은 이보다 안쪽에서 선언되었습니다.</translation>
</message>
<message>
<source>%1 is deleted. Undo (Ctrl+Z) brings it back.</source>
<translation>%1 버전을 삭제했습니다. 실행 취소(Ctrl+Z)로 되살릴 수 있습니다.</translation>
</message>
<message>
<source>%1 is empty.</source>
<translation>%1이 비어 있습니다.</translation>
</message>
<message>
<source>%1 is exclusive, so a hit moves the line inwards.</source>
<translation>%1은 배타적 캐시여서, 히트가 나면 라인이 안쪽으로 옮겨집니다.</translation>
</message>
<message>
<source>%1 is exclusive, so it holds only what %2 evicts, and cannot prefetch.</source>
<translation>%1은(는) 배타적이어서 %2에서 내보낸 라인만 담으므로, 프리페치할 수 없습니다.</translation>
</message>
<message>
<source>%1 is exclusive, so its lines must be as long as those that %2 evicts.</source>
<translation>%1은(는) 배타적이므로, 라인 크기가 %2에서 내보내는 라인과 같아야 합니다.</translation>
</message>
<message>
<source>%1 is exclusive: it gives this line up, and takes in the line of %2.</source>
<translation>%1은(는) 배타적이므로, 이 라인을 넘겨주고 %2의 라인을 받습니다.</translation>
</message>
<message>
<source>%1 is exclusive: it takes in only the evicted line of %2.</source>
<translation>%1은(는) 배타적이므로, 내보내진 %2의 라인만 받습니다.</translation>
</message>
<message>
<source>%1 is expanded to one copy for each iteration of %2.</source>
<translation>%1을 %2의 반복마다 하나씩으로 확장합니다.</translation>
</message>
<message>
<source>%1 is fast enough, and the kernel reaches %2 of the peak</source>
<translation>%1은 충분히 빠르며, 커널은 최대 성능의 %2에 이릅니다</translation>
</message>
<message>
<source>%1 is filled from %2, which does not exist one iteration earlier.</source>
<translation>%1은 %2에서 채우는데, 그것은 한 반복 전에는 존재하지 않습니다.</translation>
</message>
<message>
<source>%1 is finished, at %2.</source>
<translation>%1은 %2으로 완성되었습니다.</translation>
</message>
<message>
<source>%1 is first distributed over what it holds.</source>
<translation>먼저 %1을 그 안의 내용에 분배합니다.</translation>
</message>
<message>
<source>%1 is for CUDA files.</source>
<translation>%1은(는) CUDA 파일에만 사용할 수 있습니다.</translation>
</message>
<message>
<source>%1 is idle: the bound loops do not reach it.</source>
<translation>%1는 쉽니다. 바인딩된 루프가 여기까지 미치지 않습니다.</translation>
</message>
<message>
<source>%1 is ignored.</source>
<translation>%1은 무시합니다.</translation>
</message>
<message>
<source>%1 is in %2.
Its line was last used by access %3. Click for its history.</source>
<translation>%1의 위치: %2.
그 라인은 %3번 접근에서 마지막으로 쓰였습니다. 클릭하면 이력이 나옵니다.</translation>
</message>
<message>
<source>%1 is in the host's memory, which a kernel cannot reach.</source>
<translation>%1은 호스트 메모리에 있어 커널이 접근할 수 없습니다.</translation>
</message>
<message>
<source>%1 is launched with no blocks or no threads, which a GPU refuses.</source>
<translation>%1의 런치에 블록이나 스레드가 하나도 없습니다. GPU는 이런 런치를 거부합니다.</translation>
</message>
<message>
<source>%1 is left out, since nothing is printed.</source>
<translation>아무것도 출력하지 않으므로 %1은 생략합니다.</translation>
</message>
<message>
<source>%1 is missing.</source>
<translation>%1이 빠졌습니다.</translation>
</message>
<message>
<source>%1 is neither a preset nor a machine file.</source>
<translation>%1은 프리셋도 머신 파일도 아닙니다.</translation>
</message>
<message>
<source>%1 is neither a statement nor an array that one adds to.</source>
<translation>%1은 문장도 아니고, 값을 더해 가는 배열도 아닙니다.</translation>
</message>
<message>
<source>%1 is neither a whole number nor a parameter.</source>
<translation>%1은 정수도 매개변수도 아닙니다.</translation>
</message>
<message>
<source>%1 is no earlier experiment, no file beside the lesson and no example.</source>
<translation>%1은 앞에 나온 실험도, 수업 폴더의 파일도, 예제도 아닙니다.</translation>
</message>
<message>
<source>%1 is no longer a result.</source>
<translation>%1은 이제 결과가 아닙니다.</translation>
</message>
<message>
<source>%1 is no longer bound to %2.</source>
<translation>%1은 이제 %2에 바인딩되어 있지 않습니다.</translation>
</message>
<message>
<source>%1 is no temporary of %2.</source>
<translation>%1은 %2의 임시 변수가 아닙니다.</translation>
</message>
<message>
<source>%1 is none of the choices.</source>
<translation>%1은 선택지에 없습니다.</translation>
</message>
<message>
<source>%1 is not a kernel.</source>
<translation>%1은 커널이 아닙니다.</translation>
</message>
<message>
<source>%1 is not a launch.</source>
<translation>%1은(는) 런치가 아닙니다.</translation>
</message>
<message>
<source>%1 is not a number.</source>
<translation>%1은 숫자가 아닙니다.</translation>
</message>
<message>
<source>%1 is not a page.</source>
<translation>%1은 페이지가 아닙니다.</translation>
</message>
<message>
<source>%1 is not a reduction, so it cannot be atomic.</source>
<translation>%1은 리덕션이 아니므로 원자적으로 만들 수 없습니다.</translation>
</message>
<message>
<source>%1 is not a scalar.</source>
<translation>%1은 스칼라가 아닙니다.</translation>
</message>
<message>
<source>%1 is not a type.</source>
<translation>%1은 자료형이 아닙니다.</translation>
</message>
<message>
<source>%1 is not an operand of the statement.</source>
<translation>%1은 이 문장의 피연산자가 아닙니다.</translation>
</message>
<message>
<source>%1 is not declared, so it is taken to be %2.</source>
<translation>%1이 선언되지 않아 %2으로 간주합니다.</translation>
</message>
<message>
<source>%1 is not declared.</source>
<translation>%1이 선언되지 않았습니다.</translation>
</message>
<message>
<source>%1 is not defined here, and is left out. If it sets a global that the kernel uses, that value is missing.</source>
<translation>%1은(는) 정의가 없어 제외했습니다. 커널이 사용하는 전역 변수를 이 함수가 설정한다면 그 값은 반영되지 않습니다.</translation>
</message>
<message>
<source>%1 is not supported.</source>
<translation>%1은 지원하지 않습니다.</translation>
</message>
<message>
<source>%1 is not used here.</source>
<translation>%1은 여기서 쓰이지 않습니다.</translation>
</message>
<message>
<source>%1 is only in DRAM.</source>
<translation>%1: DRAM에만 있습니다.</translation>
</message>
<message>
<source>%1 is outside the array %2, in %3.</source>
<translation>%3에서 %1이 배열 %2의 범위를 벗어납니다.</translation>
</message>
<message>
<source>%1 is outside the range of a %2.</source>
<translation>%1은 %2의 범위를 벗어납니다.</translation>
</message>
<message>
<source>%1 is over the limit of 1 MiB.</source>
<translation>%1이 한도인 1 MiB를 넘습니다.</translation>
</message>
<message>
<source>%1 is packed, so its fields would get other addresses.</source>
<translation>%1은(는) packed 구조체이므로 변환하면 필드의 주소가 달라집니다.</translation>
</message>
<message>
<source>%1 is predicted %2 of the time</source>
<translation>%1의 예측 적중률은 %2입니다</translation>
</message>
<message>
<source>%1 is read.</source>
<translation>%1을 읽습니다.</translation>
</message>
<message>
<source>%1 is shared by the threads of one block, so it must be declared inside all block loops and outside all thread loops.</source>
<translation>%1은 한 블록의 스레드들이 공유하므로, 모든 블록 루프의 안쪽이면서 모든 스레드 루프의 바깥에 선언해야 합니다.</translation>
</message>
<message>
<source>%1 is spread over other hardware already.</source>
<translation>%1은 이미 다른 하드웨어에 배정되어 있습니다.</translation>
</message>
<message>
<source>%1 is taken as the kernel, not %2.</source>
<translation>%2이 아니라 %1을 커널로 봅니다.</translation>
</message>
<message>
<source>%1 is the name of a C file, but the output is an experiment.</source>
<translation>%1은 C 파일의 이름이지만, 출력은 실험 파일입니다.</translation>
</message>
<message>
<source>%1 is too large here.</source>
<translation>%1은 여기에 쓰기에 너무 큽니다.</translation>
</message>
<message>
<source>%1 is too large to follow value by value.</source>
<translation>%1은 너무 커서 값을 하나하나 따라갈 수 없습니다.</translation>
</message>
<message>
<source>%1 is too large.</source>
<translation>%1이 너무 큽니다.</translation>
</message>
<message>
<source>%1 is too old for %2, which has compute capability %3.</source>
<translation>%1은 너무 오래되어 컴퓨트 성능(compute capability)이 %3인 %2를 지원하지 않습니다.</translation>
</message>
<message>
<source>%1 is too small here.</source>
<translation>%1은 여기에 쓰기에 너무 작습니다.</translation>
</message>
<message>
<source>%1 is used outside its loop.</source>
<translation>%1이 자기 루프 밖에서 쓰였습니다.</translation>
</message>
<message>
<source>%1 is wrong, or lies between wrong elements.</source>
<translation>%1이 틀렸거나 틀린 원소들 사이에 있습니다.</translation>
</message>
<message>
<source>%1 is wrong.</source>
<translation>%1이 틀렸습니다.</translation>
</message>
<message>
<source>%1 joins two parallel iterations.</source>
<translation>%1이 병렬로 실행되는 두 반복을 잇습니다.</translation>
</message>
<message>
<source>%1 keeps a larger tile of %2 than the level that it is filled from.</source>
<translation>%1에 두는 %2의 타일이 데이터를 공급하는 계층의 타일보다 큽니다.</translation>
</message>
<message>
<source>%1 keeps to no stride</source>
<translation>%1은 스트라이드가 일정하지 않습니다</translation>
</message>
<message>
<source>%1 lanes</source>
<translation>레인 %1개</translation>
</message>
<message>
<source>%1 lanes of warp %2</source>
<translation>워프 %2의 레인 %1개</translation>
</message>
<message>
<source>%1 leaves %2 for %3, and it would not be kept that long.</source>
<translation>%1이 %3에서 쓸 %2을 남기는데, 그때까지 보관되지 않습니다.</translation>
</message>
<message>
<source>%1 leaves its PE.</source>
<translation>%1이 PE를 떠납니다.</translation>
</message>
<message>
<source>%1 line size</source>
<translation>%1 라인 크기</translation>
</message>
<message>
<source>%1 lines fetched</source>
<translation>라인 %1개 가져옴</translation>
</message>
<message>
<source>%1 lines, %2</source>
<translation>%1라인, %2</translation>
</message>
<message>
<source>%1 lists them.</source>
<translation>목록은 %1으로 확인하세요.</translation>
</message>
<message>
<source>%1 lives in registers, which have no addresses.</source>
<translation>%1은 주소가 없는 레지스터에 있습니다.</translation>
</message>
<message>
<source>%1 makes %2 accesses.</source>
<translation>%1의 접근은 %2번입니다.</translation>
</message>
<message>
<source>%1 makes no difference here</source>
<translation>여기서는 %1을 바꿔도 차이가 없습니다</translation>
</message>
<message>
<source>%1 may be called several times. The first call is studied.</source>
<translation>%1은(는) 여러 번 호출될 수 있습니다. 첫 번째 호출을 분석합니다.</translation>
</message>
<message>
<source>%1 may read a value that %2 starts with, in a row beyond the %3 that are kept.</source>
<translation>%1이 보관하는 %3행 밖에 있는 %2의 초깃값을 읽을 수 있습니다.</translation>
</message>
<message>
<source>%1 messages carry %2, and take %3 of the ranks' time</source>
<translation>메시지 %1개가 %2를 나르며, 랭크 시간의 %3를 차지합니다</translation>
</message>
<message>
<source>%1 min</source>
<translation>%1분</translation>
</message>
<message>
<source>%1 miss rate = %2 ÷ %3 = **%4**</source>
<translation>%1 미스율 = %2 ÷ %3 = **%4**</translation>
</message>
<message>
<source>%1 misses</source>
<translation>%1 미스</translation>
</message>
<message>
<source>%1 misses by reference</source>
<translation>참조별 %1 미스</translation>
</message>
<message>
<source>%1 misses line %2</source>
<translation>%1: %2번째 줄을 건너뜀</translation>
</message>
<message>
<source>%1 misses of the worst %2 references</source>
<translation>미스가 많은 참조 %2개의 %1 미스</translation>
</message>
<message>
<source>%1 misses over time</source>
<translation>시간에 따른 %1 미스</translation>
</message>
<message>
<source>%1 misses per %2 accesses</source>
<translation>접근 %2번당 %1 미스</translation>
</message>
<message>
<source>%1 misses: %2 (coherence: %3)</source>
<translation>%1 미스: %2 (일관성: %3)</translation>
</message>
<message>
<source>%1 moves %2 at a step</source>
<translation>%1은 한 번에 %2씩 이동합니다</translation>
</message>
<message>
<source>%1 moves %2 the sectors it needs</source>
<translation>%1은 필요한 섹터의 %2를 옮깁니다</translation>
</message>
<message>
<source>%1 moves each word %2 times</source>
<translation>%1은 각 워드를 %2번 옮깁니다</translation>
</message>
<message>
<source>%1 moves each word about once</source>
<translation>%1은 각 워드를 한 번쯤 옮깁니다</translation>
</message>
<message>
<source>%1 moves the fewest words</source>
<translation>%1이 워드를 가장 적게 옮깁니다</translation>
</message>
<message>
<source>%1 ms</source>
<translation>%1 ms</translation>
</message>
<message>
<source>%1 must be a list of 1 to %2 levels.</source>
<translation>%1은 계층 1개부터 %2개까지의 목록이어야 합니다.</translation>
</message>
<message>
<source>%1 must be a list.</source>
<translation>%1은 목록이어야 합니다.</translation>
</message>
<message>
<source>%1 must be a number, not %2.</source>
<translation>%1은 %2이 아니라 숫자여야 합니다.</translation>
</message>
<message>
<source>%1 must be a size, not %2.</source>
<translation>%1은 %2이 아니라 크기여야 합니다.</translation>
</message>
<message>
<source>%1 must be a whole number from 1 to %2, not %3.</source>
<translation>%1은 %3이 아니라 1부터 %2까지의 정수여야 합니다.</translation>
</message>
<message>
<source>%1 must be a whole number, not %2.</source>
<translation>%1은 %2이 아니라 정수여야 합니다.</translation>
</message>
<message>
<source>%1 must be above 0 and at most %2 seconds.</source>
<translation>%1은 0보다 크고 %2초 이하여야 합니다.</translation>
</message>
<message>
<source>%1 must be above 0 and at most %2.</source>
<translation>%1은 0보다 크고 %2 이하여야 합니다.</translation>
</message>
<message>
<source>%1 must be an unbound side of a rectangular tile.</source>
<translation>%1은 직사각형 타일의 한 변이어야 하고, 바인딩되어 있으면 안 됩니다.</translation>
</message>
<message>
<source>%1 must be computed in one place before %2, and only read inside it, but %3 uses it otherwise.</source>
<translation>%1은 %2 앞의 한 곳에서 계산하고 그 안에서는 읽기만 해야 하는데, %3이 다르게 사용합니다.</translation>
</message>
<message>
<source>%1 must be from 0 to %2.</source>
<translation>%1은 0부터 %2까지여야 합니다.</translation>
</message>
<message>
<source>%1 must be from 1 to %2.</source>
<translation>%1은 1부터 %2까지여야 합니다.</translation>
</message>
<message>
<source>%1 must be lines of text.</source>
<translation>%1은 여러 줄의 텍스트여야 합니다.</translation>
</message>
<message>
<source>%1 must be text, not %2.</source>
<translation>%1은 %2이 아니라 텍스트여야 합니다.</translation>
</message>
<message>
<source>%1 must give names and values.</source>
<translation>%1에는 이름과 값을 적어야 합니다.</translation>
</message>
<message>
<source>%1 must hold every array, %2 = %3 words, but it has %4.</source>
<translation>%1에는 모든 배열(%2 = %3워드)이 들어가야 하는데, 용량이 %4워드입니다.</translation>
</message>
<message>
<source>%1 must name a file that ends in %2 or %3.</source>
<translation>%1에는 %2 또는 %3(으)로 끝나는 파일을 지정해야 합니다.</translation>
</message>
<message>
<source>%1 must stay %2.</source>
<translation>%1은 %2 그대로여야 합니다.</translation>
</message>
<message>
<source>%1 must stay a result.</source>
<translation>%1은 결과로 남아 있어야 합니다.</translation>
</message>
<message>
<source>%1 must stay as the program has it.</source>
<translation>%1은 프로그램에 있는 그대로여야 합니다.</translation>
</message>
<message>
<source>%1 names them.</source>
<translation>목록은 %1으로 확인하세요.</translation>
</message>
<message>
<source>%1 needs %2.</source>
<translation>%1에는 %2이 필요합니다.</translation>
</message>
<message>
<source>%1 needs a step to apply.</source>
<translation>%1에는 적용할 단계가 필요합니다.</translation>
</message>
<message>
<source>%1 needs one lesson.</source>
<translation>%1에는 수업 하나를 지정해야 합니다.</translation>
</message>
<message>
<source>%1 needs the address of a pointer.</source>
<translation>%1에는 포인터의 주소가 필요합니다.</translation>
</message>
<message>
<source>%1 needs the label %2.</source>
<translation>%1에는 레이블 %2이 필요합니다.</translation>
</message>
<message>
<source>%1 needs the name of a probe.</source>
<translation>%1에는 프로브 이름이 필요합니다.</translation>
</message>
<message>
<source>%1 needs the whole of %2 before the partial results are combined.</source>
<translation>부분 결과를 합치기 전에 %1에서 %2의 전체 값이 필요합니다.</translation>
</message>
<message>
<source>%1 no longer supports %2, which has compute capability %3.</source>
<translation>%1은 컴퓨트 성능(compute capability)이 %3인 %2를 더 이상 지원하지 않습니다.</translation>
</message>
<message>
<source>%1 now</source>
<translation>%1 현재</translation>
</message>
<message>
<source>%1 of %2</source>
<translation>%2 중 %1</translation>
</message>
<message>
<source>%1 of %2 PEs busy (%3)</source>
<translation>PE %2개 중 %1개 가동(%3)</translation>
</message>
<message>
<source>%1 of %2 comes back too late for %3</source>
<translation>%2의 %1는 %3에서 나간 뒤에야 다시 쓰입니다</translation>
</message>
<message>
<source>%1 of %2 is in %3's reach</source>
<translation>%2의 %1가 %3 범위 안에 있습니다</translation>
</message>
<message>
<source>%1 of %2 lessons done</source>
<translation>수업 %2개 중 %1개 완료</translation>
</message>
<message>
<source>%1 of %2 misses are capacity misses</source>
<translation>%2 미스의 %1가 용량 미스입니다</translation>
</message>
<message>
<source>%1 of %2 misses are coherence misses</source>
<translation>%2 미스의 %1가 일관성 미스입니다</translation>
</message>
<message>
<source>%1 of %2 misses are compulsory</source>
<translation>%2 미스의 %1가 필수 미스입니다</translation>
</message>
<message>
<source>%1 of %2 misses are conflict misses</source>
<translation>%2 미스의 %1가 충돌 미스입니다</translation>
</message>
<message>
<source>%1 of %2 proposed schedules were run</source>
<translation>제안된 스케줄 %2개 중 %1개 실행</translation>
</message>
<message>
<source>%1 of %2 references keep a steady stride</source>
<translation>참조 %2개 중 %1개의 스트라이드가 일정합니다</translation>
</message>
<message>
<source>%1 of %2 results differ from those of %3.</source>
<translation>결과 %2개 중 %1개가 %3의 결과와 다릅니다.</translation>
</message>
<message>
<source>%1 of %2 results of %3 are infinite or not a number, so they cannot be compared. Try other inputs or smaller sizes.</source>
<translation>%3의 결과 %2개 중 %1개가 무한대이거나 NaN이어서 비교할 수 없습니다. 입력을 바꾸거나 크기를 줄여 보세요.</translation>
</message>
<message>
<source>%1 of %2 used</source>
<translation>%2개 중 %1개 사용</translation>
</message>
<message>
<source>%1 of %2 words</source>
<translation>%2워드 중 %1</translation>
</message>
<message>
<source>%1 of accesses are in %2's reach</source>
<translation>접근의 %1가 %2 범위 안에 있습니다</translation>
</message>
<message>
<source>%1 of core %2</source>
<translation>코어 %2의 %1</translation>
</message>
<message>
<source>%1 of cores %2 to %3</source>
<translation>코어 %2~%3의 %1</translation>
</message>
<message>
<source>%1 of each run</source>
<translation>각 실행의 %1</translation>
</message>
<message>
<source>%1 of shared memory a block</source>
<translation>블록당 공유 메모리 %1</translation>
</message>
<message>
<source>%1 of the fastest kind, which runs use, and %2 others</source>
<translation>실행에 쓰는 가장 빠른 종류 %1개, 그 밖의 종류 %2개</translation>
</message>
<message>
<source>%1 of the fetched bytes are used</source>
<translation>가져온 바이트의 %1를 사용합니다</translation>
</message>
<message>
<source>%1 of the global traffic reaches DRAM</source>
<translation>전역 트래픽의 %1가 DRAM까지 갑니다</translation>
</message>
<message>
<source>%1 of the lanes stand idle</source>
<translation>레인의 %1가 쉽니다</translation>
</message>
<message>
<source>%1 of the misses come early</source>
<translation>미스의 %1가 초반에 납니다</translation>
</message>
<message>
<source>%1 of the requests stay in shared memory</source>
<translation>요청의 %1가 공유 메모리에서 끝납니다</translation>
</message>
<message>
<source>%1 of the run</source>
<translation>실행의 %1</translation>
</message>
<message>
<source>%1 of the speed of %2</source>
<translation>%2 속도의 %1입니다</translation>
</message>
<message>
<source>%1 of the way to %2</source>
<translation>%2 속도의 %1에 이릅니다</translation>
</message>
<message>
<source>%1 of them want the same element, so they take turns.</source>
<translation>그중 %1개가 같은 원소를 원하므로 차례를 기다립니다.</translation>
</message>
<message>
<source>%1 on %2</source>
<translation>%1, %2</translation>
</message>
<message>
<source>%1 or %2 is bound or staged already.</source>
<translation>%1 또는 %2이 이미 바인딩되었거나 스테이징되었습니다.</translation>
</message>
<message>
<source>%1 overlaps %2 there.</source>
<translation>그 주소에서는 %1이 %2과 겹칩니다.</translation>
</message>
<message>
<source>%1 passes.</source>
<translation>%1: 통과.</translation>
</message>
<message>
<source>%1 predicted</source>
<translation>%1 적중</translation>
</message>
<message>
<source>%1 processors</source>
<translation>프로세서 %1개</translation>
</message>
<message>
<source>%1 raises %2 %3</source>
<translation>%1이 %2를 %3 늘립니다</translation>
</message>
<message>
<source>%1 raises %2 by %3</source>
<translation>%1에서는 %2가 %3 늘어납니다</translation>
</message>
<message>
<source>%1 reads from outside the program.</source>
<translation>%1은(는) 프로그램 밖에서 값을 읽습니다.</translation>
</message>
<message>
<source>%1 reads, in line %2</source>
<translation>%1: %2번째 줄에서 읽음</translation>
</message>
<message>
<source>%1 removes the lines with −, and adds those with +.</source>
<translation>%1 단계는 − 표시가 있는 줄을 없애고 + 표시가 있는 줄을 더합니다.</translation>
</message>
<message>
<source>%1 replacement</source>
<translation>%1 교체 정책</translation>
</message>
<message>
<source>%1 requests go to global memory</source>
<translation>요청 %1개가 전역 메모리로 갑니다</translation>
</message>
<message>
<source>%1 runs %2 as fast as %3</source>
<translation>%1은 %3보다 %2 빠릅니다</translation>
</message>
<message>
<source>%1 runs %2, which makes %3 accesses.</source>
<translation>%1에서 %2를 실행하며, 접근은 %3번입니다.</translation>
</message>
<message>
<source>%1 runs about as fast as %2</source>
<translation>%1과 %2의 속도가 비슷합니다</translation>
</message>
<message>
<source>%1 runs as **number %2** of %3.</source>
<translation>%1은 %3개 중 **%2번째**로 실행됩니다.</translation>
</message>
<message>
<source>%1 runs fastest</source>
<translation>%1이 가장 빠릅니다</translation>
</message>
<message>
<source>%1 runs fastest, in noisy runs</source>
<translation>%1이 가장 빠르지만 편차가 큽니다</translation>
</message>
<message>
<source>%1 runs on %2 cores at once. Core %3 has %4.</source>
<translation>%1은 코어 %2개에서 동시에 실행됩니다. 코어 %3은 %4를 맡습니다.</translation>
</message>
<message>
<source>%1 saves no misses here</source>
<translation>여기서는 %1으로 미스가 줄지 않습니다</translation>
</message>
<message>
<source>%1 says which views are.</source>
<translation>어느 보기가 페이지인지는 %1으로 확인하세요.</translation>
</message>
<message>
<source>%1 searches every dataflow, so it cannot go with %2.</source>
<translation>%1은 모든 데이터플로를 탐색하므로 %2과 함께 쓸 수 없습니다.</translation>
</message>
<message>
<source>%1 serves each word of %2 %3 times</source>
<translation>%1은 %2의 각 워드를 %3번 공급합니다</translation>
</message>
<message>
<source>%1 sets</source>
<translation>세트 %1개</translation>
</message>
<message>
<source>%1 sets of %2</source>
<translation>%2웨이 세트 %1개</translation>
</message>
<message>
<source>%1 size</source>
<translation>%1 크기</translation>
</message>
<message>
<source>%1 slots</source>
<translation>슬롯 %1개</translation>
</message>
<message>
<source>%1 stays</source>
<translation>%1 제자리</translation>
</message>
<message>
<source>%1 stays put.</source>
<translation>%1은 그대로입니다.</translation>
</message>
<message>
<source>%1 steps, up to %2</source>
<translation>%2까지 %1단계</translation>
</message>
<message>
<source>%1 stopped at line %2.</source>
<translation>%1: %2번째 줄에서 실행이 중단되었습니다.</translation>
</message>
<message>
<source>%1 streams run at %2 the speed of one if pinned, and %3 if pageable</source>
<translation>스트림 %1개의 속도는 하나일 때에 비해 고정 메모리에서 %2, 페이징 가능 메모리에서 %3입니다</translation>
</message>
<message>
<source>%1 streams take %2, and one takes %3</source>
<translation>스트림이 %1개면 %2, 하나면 %3 걸립니다</translation>
</message>
<message>
<source>%1 suits these layers best</source>
<translation>이 레이어들에는 %1이 가장 알맞습니다</translation>
</message>
<message>
<source>%1 suits this machine best</source>
<translation>이 머신에는 %1이 가장 알맞습니다</translation>
</message>
<message>
<source>%1 summed over the layers, beside the best for each (%2, %3 cycles)</source>
<translation>레이어 전체의 %1 합계, 레이어별 최선(%2, %3사이클) 대비</translation>
</message>
<message>
<source>%1 taken</source>
<translation>%1 분기함</translation>
</message>
<message>
<source>%1 takes %2 arguments, not %3.</source>
<translation>%1의 인수는 %3개가 아니라 %2개입니다.</translation>
</message>
<message>
<source>%1 takes %2 as long as %3</source>
<translation>%1은 %3보다 %2 오래 걸립니다</translation>
</message>
<message>
<source>%1 takes %2 of %3</source>
<translation>%1이 %3 중 %2를 씁니다</translation>
</message>
<message>
<source>%1 takes its place in set %2.</source>
<translation>%1이 세트 %2의 그 자리에 들어옵니다.</translation>
</message>
<message>
<source>%1 takes its place.</source>
<translation>%1이 그 자리에 들어옵니다.</translation>
</message>
<message>
<source>%1 takes the least energy</source>
<translation>%1이 에너지를 가장 적게 씁니다</translation>
</message>
<message>
<source>%1 tests, divides or picks by data, so it cannot run on padding.</source>
<translation>%1은 조건 검사나 나눗셈을 하거나 데이터로 원소를 고르므로, 패딩 위에서 실행할 수 없습니다.</translation>
</message>
<message>
<source>%1 the first rung, and %2 of %3</source>
<translation>첫 계단의 %1, %3의 %2</translation>
</message>
<message>
<source>%1 threads</source>
<translation>스레드 %1개</translation>
</message>
<message>
<source>%1 threads (%2 warps)</source>
<translation>스레드 %1개(워프 %2개)</translation>
</message>
<message>
<source>%1 threads (1 warp)</source>
<translation>스레드 %1개(워프 1개)</translation>
</message>
<message>
<source>%1 threads run at %2 the speed of one</source>
<translation>스레드 %1개의 속도는 하나일 때의 %2입니다</translation>
</message>
<message>
<source>%1 threads; %2</source>
<translation>스레드 %1개, %2</translation>
</message>
<message>
<source>%1 to %2</source>
<translation>%1 → %2</translation>
</message>
<message>
<source>%1 to rank %2</source>
<translation>랭크 %2으로 %1</translation>
</message>
<message>
<source>%1 to the GPU and back, which the time leaves out.</source>
<translation>GPU로 보내고 받는 데 %1이 걸리며, 위 시간에는 빠져 있습니다.</translation>
</message>
<message>
<source>%1 traffic</source>
<translation>%1 트래픽</translation>
</message>
<message>
<source>%1 traffic in words</source>
<translation>%1 트래픽(워드)</translation>
</message>
<message>
<source>%1 used</source>
<translation>%1 사용</translation>
</message>
<message>
<source>%1 uses %2 of each line that it fetches</source>
<translation>%1은 가져온 라인의 %2를 사용합니다</translation>
</message>
<message>
<source>%1 uses inheritance or virtual functions, which cannot be converted.</source>
<translation>%1은(는) 상속이나 가상 함수를 사용하므로 변환할 수 없습니다.</translation>
</message>
<message>
<source>%1 uses no hardware, so it does not go with %2.</source>
<translation>%1은 하드웨어를 쓰지 않으므로 %2와 함께 쓸 수 없습니다.</translation>
</message>
<message>
<source>%1 uses the value, in line %2</source>
<translation>%1: %2번째 줄에서 값을 사용</translation>
</message>
<message>
<source>%1 valid mappings tried</source>
<translation>시도한 유효 매핑 %1개</translation>
</message>
<message>
<source>%1 values a thread</source>
<translation>스레드당 값 %1개</translation>
</message>
<message>
<source>%1 values of each loop</source>
<translation>루프마다 값 %1개</translation>
</message>
<message>
<source>%1 values of each loop, at %2</source>
<translation>루프마다 값 %1개, %2일 때</translation>
</message>
<message>
<source>%1 w</source>
<translation>%1워드</translation>
</message>
<message>
<source>%1 waits for %2 of the others, and holds up %3.</source>
<translation>%1은 다른 반복 %2개를 기다리고, %3개를 기다리게 합니다.</translation>
</message>
<message>
<source>%1 waits, in line %2</source>
<translation>%1: %2번째 줄에서 대기</translation>
</message>
<message>
<source>%1 waits: the wave is elsewhere.</source>
<translation>%1는 기다립니다. 물결이 다른 곳에 있습니다.</translation>
</message>
<message>
<source>%1 warps do %2× the work of one</source>
<translation>워프 %1개는 하나일 때보다 %2배 많이 일합니다</translation>
</message>
<message>
<source>%1 was killed, perhaps for lack of memory.</source>
<translation>%1이 강제 종료되었습니다. 메모리 부족일 수 있습니다.</translation>
</message>
<message>
<source>%1 was not found.</source>
<translation>%1을 찾지 못했습니다.</translation>
</message>
<message>
<source>%1 was stopped at the time limit of %2 s.</source>
<translation>%1이 제한 시간 %2초에 걸려 중지되었습니다.</translation>
</message>
<message>
<source>%1 ways</source>
<translation>%1웨이</translation>
</message>
<message>
<source>%1 with %2</source>
<translation>%1 (%2)</translation>
</message>
<message>
<source>%1 with %2 threads</source>
<translation>%1, 스레드 %2개</translation>
</message>
<message>
<source>%1 with the compiler's help</source>
<translation>%1, 컴파일러 최적화 사용</translation>
</message>
<message>
<source>%1 within one array is not supported.</source>
<translation>한 배열 안에서의 %1은 지원하지 않습니다.</translation>
</message>
<message>
<source>%1 words</source>
<translation>%1워드</translation>
</message>
<message>
<source>%1 words do not fit %2's %3</source>
<translation>%1워드는 %2의 %3워드에 들어가지 않습니다</translation>
</message>
<message>
<source>%1 words moved</source>
<translation>%1워드 이동</translation>
</message>
<message>
<source>%1 works on %2.</source>
<translation>%1는 %2을 계산에 씁니다.</translation>
</message>
<message>
<source>%1 works only on integers.</source>
<translation>%1은 정수에만 쓸 수 있습니다.</translation>
</message>
<message>
<source>%1 would both add to %2: one at %3, the other at %4.</source>
<translation>%1이 모두 %2에 더하게 됩니다. 하나는 %3에서, 다른 하나는 %4에서 더합니다.</translation>
</message>
<message>
<source>%1 would both write %2: one at %3, the other at %4.</source>
<translation>%1이 모두 %2에 쓰게 됩니다. 하나는 %3에서, 다른 하나는 %4에서 씁니다.</translation>
</message>
<message>
<source>%1 would have a size of %2.</source>
<translation>%1의 크기가 %2이 됩니다.</translation>
</message>
<message>
<source>%1 would need %2 bytes of registers, and a thread has at most %3.</source>
<translation>%1에는 레지스터가 %2바이트 필요한데, 스레드에는 최대 %3바이트가 있습니다.</translation>
</message>
<message>
<source>%1 would need over 2^31 copies.</source>
<translation>%1의 복사본이 2^31개 넘게 필요합니다.</translation>
</message>
<message>
<source>%1 would overlap %2 in memory.</source>
<translation>메모리에서 %1이 %2과 겹치게 됩니다.</translation>
</message>
<message>
<source>%1 would overwrite %2 before %3 reads it.</source>
<translation>%3이 %2을 읽기 전에 %1이 덮어쓰게 됩니다.</translation>
</message>
<message>
<source>%1 would point backwards in time.</source>
<translation>%1이 시간을 거슬러 가리키게 됩니다.</translation>
</message>
<message>
<source>%1 would race for %2: one writes it at %3, the other reads it at %4.</source>
<translation>%1이 %2을 두고 경쟁하게 됩니다. 하나는 %3에서 쓰고, 다른 하나는 %4에서 읽습니다.</translation>
</message>
<message>
<source>%1 would read %2 before %3 writes it.</source>
<translation>%3이 %2에 쓰기 전에 %1이 그것을 읽게 됩니다.</translation>
</message>
<message>
<source>%1 would read %2 only after %3 has overwritten it.</source>
<translation>%3이 %2을 덮어쓴 뒤에야 %1이 그것을 읽게 됩니다.</translation>
</message>
<message>
<source>%1 would write %2 before %3 does, so the older value would stay.</source>
<translation>%1이 %3보다 먼저 %2에 쓰게 되어 더 오래된 값이 남습니다.</translation>
</message>
<message>
<source>%1 writes %2, and %3 reads it in another thread, but each thread has its own %4.</source>
<translation>%1이 %2에 쓰고 %3이 다른 스레드에서 읽는데, %4은 스레드마다 따로 있습니다.</translation>
</message>
<message>
<source>%1 writes %2, and %3 then uses it in another thread, which cannot see the first one's registers.</source>
<translation>%1이 %2에 쓴 뒤 %3이 다른 스레드에서 그것을 사용하는데, 다른 스레드의 레지스터는 볼 수 없습니다.</translation>
</message>
<message>
<source>%1 writes through, so the result also goes on outwards at once.</source>
<translation>%1은 즉시 쓰기 방식이라 결과가 바깥 계층에도 바로 전달됩니다.</translation>
</message>
<message>
<source>%1 writes, in line %2</source>
<translation>%1: %2번째 줄에서 씀</translation>
</message>
<message>
<source>%1 · %2</source>
<translation>%1 · %2</translation>
</message>
<message>
<source>%1 · %2 fetched</source>
<translation>%1 · %2 읽어 옴</translation>
</message>
<message>
<source>%1 · only the misses</source>
<translation>%1 · 미스만</translation>
</message>
<message>
<source>%1 × %2 PEs</source>
<translation>%1 × %2 PE</translation>
</message>
<message>
<source>%1 × %2 of %3 × %4, all at once</source>
<translation>%3 × %4 중 %1 × %2, 모두 동시에</translation>
</message>
<message>
<source>%1 × %2 systolic PEs</source>
<translation>%1 × %2 시스톨릭 PE</translation>
</message>
<message>
<source>%1 × %2 × %3</source>
<translation>%1 × %2 × %3</translation>
</message>
<message>
<source>%1 × %2, %3 steps</source>
<translation>%1 × %2, %3단계</translation>
</message>
<message>
<source>%1 × %2, systolic</source>
<translation>%1 × %2, 시스톨릭</translation>
</message>
<message>
<source>%1 – Tilescope</source>
<translation>%1 – Tilescope</translation>
</message>
<message>
<source>%1 ≤ %2 words</source>
<translation>%1 ≤ %2워드</translation>
</message>
<message>
<source>%1% done</source>
<translation>%1% 완료</translation>
</message>
<message>
<source>%1%2</source>
<translation>%1%2</translation>
</message>
<message>
<source>%1%2%3</source>
<translation>%1%2%3</translation>
</message>
<message>
<source>%1, %2</source>
<translation>%1, %2</translation>
</message>
<message>
<source>%1, %2 %3 of %4</source>
<translation>%1, %2 %3 / %4</translation>
</message>
<message>
<source>%1, %2 threads</source>
<translation>%1, 스레드 %2개</translation>
</message>
<message>
<source>%1, %2 times over</source>
<translation>%1(%2번 반복)</translation>
</message>
<message>
<source>%1, all on one core</source>
<translation>%1, 모두 한 코어에서</translation>
</message>
<message>
<source>%1, and no GPU on PCIe</source>
<translation>%1, PCIe에 GPU 없음</translation>
</message>
<message>
<source>%1, as a multiple of the layer's best mapping</source>
<translation>%1, 레이어별 최선의 매핑 대비 배수</translation>
</message>
<message>
<source>%1, as run</source>
<translation>%1, 실행 기준</translation>
</message>
<message>
<source>%1, at the start of the run</source>
<translation>%1, 실행의 앞부분</translation>
</message>
<message>
<source>%1, compiler may vectorise</source>
<translation>%1, 컴파일러 벡터화 허용</translation>
</message>
<message>
<source>%1, estimated from cold caches.</source>
<translation>%1. 빈 캐시에서 시작한 추정입니다.</translation>
</message>
<message>
<source>%1, fits %2</source>
<translation>%1, %2에 들어감</translation>
</message>
<message>
<source>%1, fits no cache</source>
<translation>%1, 들어가는 캐시 없음</translation>
</message>
<message>
<source>%1, in bank %2 of shared memory.</source>
<translation>공유 메모리의 뱅크 %2에 있는 %1입니다.</translation>
</message>
<message>
<source>%1, in global memory.</source>
<translation>전역 메모리의 %1입니다.</translation>
</message>
<message>
<source>%1, in samples of the run</source>
<translation>%1, 실행의 표본 구간</translation>
</message>
<message>
<source>%1, iteration %2</source>
<translation>%1, %2번째 반복</translation>
</message>
<message>
<source>%1, level %2</source>
<translation>%1, 계층 %2</translation>
</message>
<message>
<source>%1, line %2</source>
<translation>%1, %2번째 줄</translation>
</message>
<message>
<source>%1, line %2, column %3: %4</source>
<translation>%1, %2번 줄 %3번째 글자: %4</translation>
</message>
<message>
<source>%1, line %2: %3</source>
<translation>%1, %2번 줄: %3</translation>
</message>
<message>
<source>%1, linked at up to %2 GB/s</source>
<translation>%1, 링크는 최대 %2 GB/s</translation>
</message>
<message>
<source>%1, measured</source>
<translation>%1, 측정</translation>
</message>
<message>
<source>%1, measured with warm caches and prefetchers; L1 counts only reads.</source>
<translation>%1. 캐시와 프리페처가 준비된 상태에서 측정했고, L1은 읽기만 셉니다.</translation>
</message>
<message>
<source>%1, on %2</source>
<translation>%1, %2에서</translation>
</message>
<message>
<source>%1, on a log scale</source>
<translation>%1, 로그 눈금</translation>
</message>
<message>
<source>%1, on the same line, missed.</source>
<translation>같은 라인의 %1에서 미스가 났습니다.</translation>
</message>
<message>
<source>%1, one thread</source>
<translation>%1, 스레드 1개</translation>
</message>
<message>
<source>%1, partly **in parallel**</source>
<translation>%1, 일부 **병렬**</translation>
</message>
<message>
<source>%1, ramp inputs</source>
<translation>%1, 램프 입력</translation>
</message>
<message>
<source>%1, recorded</source>
<translation>%1, 기록</translation>
</message>
<message>
<source>%1, simulated from cold caches.</source>
<translation>%1. 빈 캐시에서 시작한 시뮬레이션입니다.</translation>
</message>
<message>
<source>%1, sorted inputs</source>
<translation>%1, 정렬된 입력</translation>
</message>
<message>
<source>%1, summed in %2</source>
<translation>%1, 합은 %2</translation>
</message>
<message>
<source>%1, through the host</source>
<translation>%1, 호스트 경유</translation>
</message>
<message>
<source>%1, with %2 **in parallel**</source>
<translation>%1 (%2 **병렬**)</translation>
</message>
<message>
<source>%1, with %2 varied</source>
<translation>%1, %2 변화</translation>
</message>
<message>
<source>%1, with unsaved changes</source>
<translation>%1, 저장하지 않은 변경 있음</translation>
</message>
<message>
<source>%1-way</source>
<translation>%1웨이</translation>
</message>
<message>
<source>%1.</source>
<translation>%1.</translation>
</message>
<message>
<source>%1. Cores: %2. Vectors: %3 bits. Memory: %4.</source>
<translation>%1. 코어: %2개. 벡터: %3비트. 메모리: %4.</translation>
</message>
<message>
<source>%1. Measured on %2.</source>
<translation>%1. %2에서 측정했습니다.</translation>
</message>
<message>
<source>%1. Recorded on %2.</source>
<translation>%1. %2에서 기록했습니다.</translation>
</message>
<message>
<source>%1. Your title is hidden, since the numbers have changed.</source>
<translation>%1. 수치가 바뀌어서 직접 쓴 제목을 숨겼습니다.</translation>
</message>
<message>
<source>%1: %2</source>
<translation>%1: %2</translation>
</message>
<message>
<source>%1: %2 (%3)</source>
<translation>%1: %2 (%3)</translation>
</message>
<message>
<source>%1: %2 GFLOP/s</source>
<translation>%1: %2 GFLOP/s</translation>
</message>
<message>
<source>%1: %2 a thread</source>
<translation>%1: 스레드당 %2개</translation>
</message>
<message>
<source>%1: %2 cycles and %3, %4.</source>
<translation>%1: %2사이클, %3, %4.</translation>
</message>
<message>
<source>%1: %2 of %3</source>
<translation>%1: %3 중 %2</translation>
</message>
<message>
<source>%1: %2 of %3 warp slots. Blocks per SM: %4.</source>
<translation>%1: 워프 슬롯 %3개 중 %2개. SM당 블록: %4개.</translation>
</message>
<message>
<source>%1: %2 to %3</source>
<translation>%1: %2 ~ %3</translation>
</message>
<message>
<source>%1: %2 words</source>
<translation>%1: %2워드</translation>
</message>
<message>
<source>%1: %2, %3</source>
<translation>%1: %2, %3</translation>
</message>
<message>
<source>%1: %2, %3, %4 lines</source>
<translation>%1: %2, %3, %4 라인</translation>
</message>
<message>
<source>%1: **%2** (%3)</source>
<translation>%1: **%2** (%3)</translation>
</message>
<message>
<source>%1: 1 word</source>
<translation>%1: 1워드</translation>
</message>
<message>
<source>%1: no error</source>
<translation>%1: 오차 없음</translation>
</message>
<message>
<source>%1: no such mapping fits this machine.</source>
<translation>%1: 이 머신에 맞는 그런 매핑이 없습니다.</translation>
</message>
<message>
<source>%1: write the best such schedule, with its tile sizes on sliders</source>
<translation>%1: 이 방식의 최적 스케줄을 쓰고, 타일 크기는 슬라이더에 둡니다</translation>
</message>
<message>
<source>%1; %2</source>
<translation>%1; %2</translation>
</message>
<message>
<source>%1; and %2 more</source>
<translation>%1; 외 %2개</translation>
</message>
<message>
<source>%1; compared with %2</source>
<translation>%1; 비교 기준은 %2</translation>
</message>
<message>
<source>%1; run on %2</source>
<translation>%1; %2에서 실행</translation>
</message>
<message>
<source>%1; unverified: %2</source>
<translation>%1; 검증 안 됨: %2개</translation>
</message>
<message>
<source>%1; × failed</source>
<translation>%1, ×는 실패</translation>
</message>
<message>
<source>&amp;About Tilescope</source>
<translation>Tilescope 정보(&amp;A)</translation>
</message>
<message>
<source>&amp;Cancel the run</source>
<translation>실행 중단(&amp;C)</translation>
</message>
<message>
<source>&amp;Charts</source>
<translation>차트(&amp;C)</translation>
</message>
<message>
<source>&amp;Course</source>
<translation>강좌(&amp;C)</translation>
</message>
<message>
<source>&amp;Dark theme</source>
<translation>어두운 테마(&amp;D)</translation>
</message>
<message>
<source>&amp;Edit</source>
<translation>편집(&amp;E)</translation>
</message>
<message>
<source>&amp;Editors</source>
<translation>편집기(&amp;E)</translation>
</message>
<message>
<source>&amp;Examples</source>
<translation>예제(&amp;E)</translation>
</message>
<message>
<source>&amp;File</source>
<translation>파일(&amp;F)</translation>
</message>
<message>
<source>&amp;Forget the measured variants</source>
<translation>측정한 변형 지우기(&amp;F)</translation>
</message>
<message>
<source>&amp;Full screen</source>
<translation>전체 화면(&amp;F)</translation>
</message>
<message>
<source>&amp;Help</source>
<translation>도움말(&amp;H)</translation>
</message>
<message>
<source>&amp;Keys</source>
<translation>단축키(&amp;K)</translation>
</message>
<message>
<source>&amp;Manual</source>
<translation>설명서(&amp;M)</translation>
</message>
<message>
<source>&amp;New</source>
<translation>새로 만들기(&amp;N)</translation>
</message>
<message>
<source>&amp;Next view</source>
<translation>다음 보기(&amp;N)</translation>
</message>
<message>
<source>&amp;Open…</source>
<translation>열기(&amp;O)…</translation>
</message>
<message>
<source>&amp;Play or pause</source>
<translation>재생 또는 일시 정지(&amp;P)</translation>
</message>
<message>
<source>&amp;Quit</source>
<translation>끝내기(&amp;Q)</translation>
</message>
<message>
<source>&amp;Redo</source>
<translation>다시 실행(&amp;R)</translation>
</message>
<message>
<source>&amp;Run</source>
<translation>실행(&amp;R)</translation>
</message>
<message>
<source>&amp;Run for real</source>
<translation>실제로 실행(&amp;R)</translation>
</message>
<message>
<source>&amp;Save</source>
<translation>저장(&amp;S)</translation>
</message>
<message>
<source>&amp;Teacher's notes</source>
<translation>교사용 노트(&amp;T)</translation>
</message>
<message>
<source>&amp;Threads of a parallel loop</source>
<translation>병렬 루프의 스레드 수(&amp;T)</translation>
</message>
<message>
<source>&amp;Undo</source>
<translation>실행 취소(&amp;U)</translation>
</message>
<message>
<source>&amp;View</source>
<translation>보기(&amp;V)</translation>
</message>
<message>
<source>&amp;Where kernels run…</source>
<translation>커널을 실행할 곳(&amp;W)…</translation>
</message>
<message>
<source>&amp;Wide or narrow editors</source>
<translation>편집기 넓게/좁게(&amp;W)</translation>
</message>
<message>
<source>(varying)</source>
<translation>(일정하지 않음)</translation>
</message>
<message>
<source>**%1 warps take turns**, and fill %2 of the cycles.</source>
<translation>**워프 %1개가 번갈아** 사이클의 %2를 채웁니다.</translation>
</message>
<message>
<source>**%1 waves**: the card holds %2 of the %3 blocks at a time.</source>
<translation>**웨이브 %1개**: 카드에는 블록 %3개 중 %2개씩 올라갑니다.</translation>
</message>
<message>
<source>**%1**  ·  %2</source>
<translation>**%1**  ·  %2</translation>
</message>
<message>
<source>**%1** %2. %3, it takes **%4** and **%5 cycles**, with the PEs %6 busy.</source>
<translation>**%1**은 %2. %3 방식으로 **%4**, **%5사이클**이 들고 PE 가동률은 %6입니다.</translation>
</message>
<message>
<source>**%1** at %2.</source>
<translation>%2에서 **%1**.</translation>
</message>
<message>
<source>**%1** in **%2 cycles**. %3, with the PEs %4 busy.</source>
<translation>**%2사이클**에 **%1**. %3, PE 가동률 %4.</translation>
</message>
<message>
<source>**%1** in line %2.</source>
<translation>%2행에서 **%1**.</translation>
</message>
<message>
<source>**%1** over the whole run. %2</source>
<translation>전체 실행에 대한 **%1** 값입니다. %2</translation>
</message>
<message>
<source>**%1**, %2 cycles, %3 busy</source>
<translation>**%1**, %2사이클, 가동률 %3</translation>
</message>
<message>
<source>**%1**: %2 stays in each PE for %3 cycles.</source>
<translation>**%1**: %2이 각 PE에 %3사이클 동안 머뭅니다.</translation>
</message>
<message>
<source>**%1**: each PE slides a row of the filter along a row of the input.</source>
<translation>**%1**: 각 PE가 필터의 한 행을 입력의 한 행을 따라 밀고 갑니다.</translation>
</message>
<message>
<source>**%1**: each word of %2 is replaced before a second use.</source>
<translation>**%1**: %2의 각 워드가 두 번째로 쓰이기 전에 바뀝니다.</translation>
</message>
<message>
<source>**%1**: the PEs keep nothing.</source>
<translation>**%1**: PE가 아무것도 보관하지 않습니다.</translation>
</message>
<message>
<source>**%1.**</source>
<translation>**%1.**</translation>
</message>
<message>
<source>**A branch goes the way that it went before.** A wrong guess empties the pipeline. Where data decides, compare random inputs with sorted ones.</source>
<translation>**분기는 전에 갔던 쪽으로 갑니다.** 예측이 틀리면 파이프라인을 비워야 합니다. 데이터가 분기를 정한다면 무작위 입력과 정렬된 입력을 비교해 보세요.</translation>
</message>
<message>
<source>**Addresses advance in equal steps.** A prefetcher can follow a steady stride, even a long one, and fetch a line before it is asked for.</source>
<translation>**주소가 같은 간격으로 나아갑니다.** 스트라이드가 일정하면 간격이 넓어도 프리페처가 따라가며, 요청이 오기 전에 라인을 가져올 수 있습니다.</translation>
</message>
<message>
<source>**Allocate**: the host reserves %1 on the card.</source>
<translation>**할당**: 호스트가 카드에 %1를 확보합니다.</translation>
</message>
<message>
<source>**Atomic**: %1 lanes send their updates of %2 to the memory.</source>
<translation>**원자적 연산**: 레인 %1개가 %2의 갱신을 메모리로 보냅니다.</translation>
</message>
<message>
<source>**Atomic**: every update of %1 lands, and none is lost.</source>
<translation>**원자적 연산**: %1의 갱신이 하나도 빠짐없이 반영됩니다.</translation>
</message>
<message>
<source>**Atomic**: one lane sends its update of %1 to the memory.</source>
<translation>**원자적 연산**: 레인 하나가 %1의 갱신을 메모리로 보냅니다.</translation>
</message>
<message>
<source>**Atomic**: the memory itself updates %1.</source>
<translation>**원자적 연산**: 메모리가 직접 %1을 갱신합니다.</translation>
</message>
<message>
<source>**Bank conflict**: %1 lanes need %2 wavefronts to read %3.</source>
<translation>**뱅크 충돌**: 레인 %1개가 %3을 읽는 데 웨이브프런트 %2개가 듭니다.</translation>
</message>
<message>
<source>**Bank conflict**: %1 lanes need %2 wavefronts to write %3.</source>
<translation>**뱅크 충돌**: 레인 %1개가 %3에 쓰는 데 웨이브프런트 %2개가 듭니다.</translation>
</message>
<message>
<source>**Barrier**: all threads of the block wait here for each other.</source>
<translation>**배리어**: 블록의 모든 스레드가 여기서 서로를 기다립니다.</translation>
</message>
<message>
<source>**Barrier**: the block's %1 warps wait here for each other.</source>
<translation>**배리어**: 블록의 워프 %1개가 여기서 서로를 기다립니다.</translation>
</message>
<message>
<source>**Block vote**: %1 lanes get the result.</source>
<translation>**블록 투표**: 레인 %1개가 결과를 받습니다.</translation>
</message>
<message>
<source>**Broadcast**: %1 lanes all read %2.</source>
<translation>**브로드캐스트**: 레인 %1개가 모두 %2을 읽습니다.</translation>
</message>
<message>
<source>**Checked.** %1</source>
<translation>**검사함.** %1</translation>
</message>
<message>
<source>**Coalesced**: %1 lanes read %2 from a single sector.</source>
<translation>**병합됨**: 레인 %1개가 섹터 하나에서 %2을 읽습니다.</translation>
</message>
<message>
<source>**Coalesced**: %1 lanes read %2 from only %3 sectors.</source>
<translation>**병합됨**: 레인 %1개가 섹터 %3개만으로 %2을 읽습니다.</translation>
</message>
<message>
<source>**Coalesced**: %1 lanes write %2 in a single sector.</source>
<translation>**병합됨**: 레인 %1개가 섹터 하나로 %2에 씁니다.</translation>
</message>
<message>
<source>**Coalesced**: %1 lanes write %2 in only %3 sectors.</source>
<translation>**병합됨**: 레인 %1개가 섹터 %3개만으로 %2에 씁니다.</translation>
</message>
<message>
<source>**Compute**: %1 lanes run %2 at once, each in its own registers.</source>
<translation>**계산**: 레인 %1개가 각자의 레지스터로 %2을 동시에 실행합니다.</translation>
</message>
<message>
<source>**Compute**: %1 lanes run line %2 at once, each in its own registers.</source>
<translation>**계산**: 레인 %1개가 각자의 레지스터에서 %2행을 동시에 실행합니다.</translation>
</message>
<message>
<source>**Compute**: one lane runs %1.</source>
<translation>**계산**: 레인 하나가 %1을 실행합니다.</translation>
</message>
<message>
<source>**Compute**: one lane runs line %1.</source>
<translation>**계산**: 레인 하나가 %1행을 실행합니다.</translation>
</message>
<message>
<source>**Constant memory**: %1 different elements of %2 are read one after the other.</source>
<translation>**상수 메모리**: %2의 서로 다른 원소 %1개를 하나씩 차례로 읽습니다.</translation>
</message>
<message>
<source>**Constant memory**: one read of %1 is broadcast to all lanes.</source>
<translation>**상수 메모리**: %1 읽기 한 번의 결과가 모든 레인에 브로드캐스트됩니다.</translation>
</message>
<message>
<source>**Copy back**: %1 of results return to the host.</source>
<translation>**호스트로 복사**: 결과 %1가 호스트로 돌아옵니다.</translation>
</message>
<message>
<source>**Copy in**: %1 cross the bus to the card.</source>
<translation>**카드로 복사**: %1가 버스를 건너 카드로 갑니다.</translation>
</message>
<message>
<source>**Data next to what was used is used next.** A miss fetches a whole line, and what leaves unused was fetched for nothing. Reorder the loops, or change the layout.</source>
<translation>**방금 사용한 데이터의 이웃이 다음에 사용됩니다.** 미스가 나면 라인 전체를 가져오므로, 사용되지 않고 나가는 부분은 낭비입니다. 루프 순서나 배치를 바꿔 보세요.</translation>
</message>
<message>
<source>**Data that was just used is soon used again.** A cache hits on the reuses left of its mark; tiling and fusion move reuses there. Click a reference to chart it alone.</source>
<translation>**방금 사용한 데이터는 곧 다시 사용됩니다.** 캐시 표시보다 왼쪽에 있는 재사용은 히트가 되며, 타일링과 융합은 재사용을 그쪽으로 옮깁니다. 참조를 클릭하면 그것만 차트에 그립니다.</translation>
</message>
<message>
<source>**Divergent**: the loop ends for %1 of %2 lanes.</source>
<translation>**분기 발산**: 레인 %2개 가운데 %1개가 루프를 끝냅니다.</translation>
</message>
<message>
<source>**Divergent**: the test holds for %1 of %2 lanes.</source>
<translation>**분기 발산**: 레인 %2개 중 %1개에서 조건이 참입니다.</translation>
</message>
<message>
<source>**Estimated**: these rows start from empty caches at access %1, so a miss here may be a hit in the whole run.</source>
<translation>**추정**: 이 행들은 %1번 접근에서 빈 캐시로 시작하므로, 여기의 미스가 전체 실행에서는 히트일 수 있습니다.</translation>
</message>
<message>
<source>**Misaligned**: %1 lanes read %2 from %3 sectors, where %4 would do.</source>
<translation>**정렬 안 됨**: 레인 %1개가 %2을 읽는 데 섹터 %3개가 듭니다. %4개면 충분합니다.</translation>
</message>
<message>
<source>**Misaligned**: %1 lanes write %2 in %3 sectors, where %4 would do.</source>
<translation>**정렬 안 됨**: 레인 %1개가 %2에 쓰는 데 섹터 %3개가 듭니다. %4개면 충분합니다.</translation>
</message>
<message>
<source>**No conflict**: %1 lanes read %2 from shared memory at once.</source>
<translation>**충돌 없음**: 레인 %1개가 공유 메모리에서 %2을 한꺼번에 읽습니다.</translation>
</message>
<message>
<source>**No conflict**: %1 lanes write %2 in shared memory at once.</source>
<translation>**충돌 없음**: 레인 %1개가 공유 메모리의 %2에 한꺼번에 씁니다.</translation>
</message>
<message>
<source>**No dependence** joins these %1 iterations.</source>
<translation>이 반복 %1개 사이에는 **의존성이 없습니다**.</translation>
</message>
<message>
<source>**No two** of these %1 iterations may run at once.</source>
<translation>반복 %1개 중 **어느 둘도** 동시에 실행할 수 없습니다.</translation>
</message>
<message>
<source>**One lane** reads %1 from shared memory.</source>
<translation>**레인 하나**가 공유 메모리에서 %1을 읽습니다.</translation>
</message>
<message>
<source>**One lane** reads %1.</source>
<translation>**레인 하나**가 %1을 읽습니다.</translation>
</message>
<message>
<source>**One lane** writes %1 in shared memory.</source>
<translation>**레인 하나**가 공유 메모리의 %1에 씁니다.</translation>
</message>
<message>
<source>**One lane** writes %1.</source>
<translation>**레인 하나**가 %1에 씁니다.</translation>
</message>
<message>
<source>**One warp** keeps the scheduler busy for %1 of the cycles.</source>
<translation>**워프 하나**로는 스케줄러가 사이클의 %1 동안 일합니다.</translation>
</message>
<message>
<source>**One wave**: all %1 blocks run at once.</source>
<translation>**웨이브 하나**: 블록 %1개가 모두 동시에 실행됩니다.</translation>
</message>
<message>
<source>**Prefetch**: the line of %1 is already in %2.</source>
<translation>**프리페치**: %1의 라인이 이미 %2에 있습니다.</translation>
</message>
<message>
<source>**Prefetch**: the line of %1 is asked for from %2.</source>
<translation>**프리페치**: %1의 라인을 %2에 요청합니다.</translation>
</message>
<message>
<source>**Prefetch**: the warp asks for sectors of %1 ahead of time.</source>
<translation>**프리페치**: 워프가 %1의 섹터를 미리 요청합니다.</translation>
</message>
<message>
<source>**Recorded on %1.** %2 %3</source>
<translation>**%1에서 기록.** %2 %3</translation>
</message>
<message>
<source>**Recorded on %1.** Run it to measure your own card.</source>
<translation>**%1에서 기록.** 실행하면 내 카드를 측정합니다.</translation>
</message>
<message>
<source>**Schedule**: a CUDA kernel runs as it is written, and takes no steps.</source>
<translation>**스케줄**: CUDA 커널은 작성한 그대로 실행되므로 단계를 적용하지 않습니다.</translation>
</message>
<message>
<source>**Skipped**: every lane of this warp is masked off.</source>
<translation>**건너뜀**: 이 워프의 모든 레인이 마스크되었습니다.</translation>
</message>
<message>
<source>**Too few blocks**: one keeps only 1 of %1 SMs busy.</source>
<translation>**블록 부족**: 블록이 하나라 SM %1개 중 1개만 일합니다.</translation>
</message>
<message>
<source>**Too few blocks**: they keep only %1 of %2 SMs busy.</source>
<translation>**블록 부족**: SM %2개 중 %1개만 일합니다.</translation>
</message>
<message>
<source>**Uncoalesced**: %1 lanes read %2 from %3 sectors, where %4 would do.</source>
<translation>**병합 안 됨**: 레인 %1개가 %2을 읽는 데 섹터 %3개가 듭니다. %4개면 충분합니다.</translation>
</message>
<message>
<source>**Uncoalesced**: %1 lanes write %2 in %3 sectors, where %4 would do.</source>
<translation>**병합 안 됨**: 레인 %1개가 %2에 쓰는 데 섹터 %3개가 듭니다. %4개면 충분합니다.</translation>
</message>
<message>
<source>**Uniform branch**: every active lane leaves the loop.</source>
<translation>**균일한 분기**: 모든 활성 레인이 루프를 벗어납니다.</translation>
</message>
<message>
<source>**Uniform branch**: every active lane stays in the loop.</source>
<translation>**균일한 분기**: 모든 활성 레인이 루프에 남습니다.</translation>
</message>
<message>
<source>**Uniform branch**: the test holds for every lane.</source>
<translation>**균일한 분기**: 모든 레인에서 조건이 참입니다.</translation>
</message>
<message>
<source>**Uniform branch**: the test holds for no lane.</source>
<translation>**균일한 분기**: 모든 레인에서 조건이 거짓입니다.</translation>
</message>
<message>
<source>**Warp exchange**: %1 lanes pass values to each other.</source>
<translation>**워프 내 교환**: 레인 %1개가 서로 값을 주고받습니다.</translation>
</message>
<message>
<source>**What one iteration touches is what a cache must hold** for the next iteration to find it. Choose tiles so that the loops with reuse fit.</source>
<translation>**한 반복이 접근하는 데이터를 캐시가 담고 있어야** 다음 반복이 그것을 찾을 수 있습니다. 재사용이 있는 루프가 들어가도록 타일을 고르세요.</translation>
</message>
<message>
<source>+ %1</source>
<translation>+ %1</translation>
</message>
<message>
<source>+ Add a level</source>
<translation>+ 계층 추가</translation>
</message>
<message>
<source>+ Add step</source>
<translation>+ 단계 추가</translation>
</message>
<message>
<source>1 bit</source>
<translation>1비트</translation>
</message>
<message>
<source>1 block of %1</source>
<translation>블록 1개, %1</translation>
</message>
<message>
<source>1 copy</source>
<translation>1벌</translation>
</message>
<message>
<source>1 set</source>
<translation>세트 1개</translation>
</message>
<message>
<source>1 set of %1</source>
<translation>%1웨이 세트 1개</translation>
</message>
<message>
<source>1 thread</source>
<translation>스레드 1개</translation>
</message>
<message>
<source>1 way</source>
<translation>1웨이</translation>
</message>
<message>
<source>128 MiB</source>
<translation>128 MiB</translation>
</message>
<message>
<source>128 MiB, pinned</source>
<translation>128 MiB, 고정 메모리</translation>
</message>
<message>
<source>= %1 = **%2 cycles**</source>
<translation>= %1 = **%2 사이클**</translation>
</message>
<message>
<source>A %1 can only go forwards, to a label in a block around it.</source>
<translation>%1은 바깥 블록에서 뒤에 나오는 레이블로만 갈 수 있습니다.</translation>
</message>
<message>
<source>A %1 is missing here.</source>
<translation>여기에 %1이 빠졌습니다.</translation>
</message>
<message>
<source>A %1 is not supported, since its fields share their bytes.</source>
<translation>%1은 필드들이 같은 바이트를 공유하므로 지원하지 않습니다.</translation>
</message>
<message>
<source>A %1 line says how the code under it is run or stored.</source>
<translation>%1 줄은 그 아래 코드의 실행 방식이나 저장 방식을 나타냅니다.</translation>
</message>
<message>
<source>A %1 must start at a multiple of 4 floats, and a %2 at a multiple of 2. Access other elements one by one.</source>
<translation>%1은(는) float 4개의 배수 위치에서, %2은(는) 2개의 배수 위치에서 시작해야 합니다. 나머지 원소는 하나씩 접근하세요.</translation>
</message>
<message>
<source>A %1 must start on a multiple of 16 bytes, and a %2 on a multiple of 8.</source>
<translation>%1의 시작 주소는 16바이트의 배수, %2의 시작 주소는 8바이트의 배수여야 합니다.</translation>
</message>
<message>
<source>A %1 takes no %2 and no %3.</source>
<translation>%1에는 %2이나 %3을 쓰지 않습니다.</translation>
</message>
<message>
<source>A %1 variable cannot have an initialiser.</source>
<translation>%1 변수에는 초깃값을 줄 수 없습니다.</translation>
</message>
<message>
<source>A %1 variable must start with a constant.</source>
<translation>%1 변수의 초깃값은 상수여야 합니다.</translation>
</message>
<message>
<source>A .tile file, a C, C++ or CUDA file, an address trace, or an example's name.</source>
<translation>.tile 파일, C·C++·CUDA 파일, 주소 트레이스 또는 예제 이름입니다.</translation>
</message>
<message>
<source>A CPU's dot product multiplies bytes and adds them to an %1.</source>
<translation>CPU의 내적 명령어는 바이트를 곱해 %1에 더합니다.</translation>
</message>
<message>
<source>A CPU's dot product takes two loops: lanes and depth.</source>
<translation>CPU의 내적 명령어는 레인과 깊이의 두 루프를 받습니다.</translation>
</message>
<message>
<source>A CSV export covers %1 accesses from the top row.</source>
<translation>CSV로 내보내면 맨 위 행부터 접근 %1개가 들어갑니다.</translation>
</message>
<message>
<source>A CUDA kernel needs a GPU, so the model uses %1.</source>
<translation>CUDA 커널에는 GPU가 필요하므로 모델은 %1 머신을 사용합니다.</translation>
</message>
<message>
<source>A GPU has no levels. Write its keys as in %1.</source>
<translation>GPU에는 계층이 없습니다. 키를 %1처럼 쓰세요.</translation>
</message>
<message>
<source>A GPU preset or a machine file; h100 if left out.</source>
<translation>GPU 프리셋이나 머신 파일입니다. 생략하면 h100입니다.</translation>
</message>
<message>
<source>A GPU's buffer in shared memory becomes a circular buffer of several tiles. The copies for later iterations are started early, and recent GPUs finish them asynchronously while the threads compute.</source>
<translation>GPU 공유 메모리의 버퍼가 여러 타일을 담는 원형 버퍼가 됩니다. 이후 반복에 쓸 복사를 미리 시작하며, 최신 GPU는 스레드가 계산하는 동안 이를 비동기로 끝냅니다.</translation>
</message>
<message>
<source>A SCALE-Sim layer table, or one of %1.</source>
<translation>SCALE-Sim 레이어 표 또는 %1 중 하나입니다.</translation>
</message>
<message>
<source>A block adds up 256 numbers, with half as many threads in each round.</source>
<translation>한 블록이 256개의 수를 더하며, 단계마다 스레드 수가 절반이 됩니다.</translation>
</message>
<message>
<source>A block cannot have %1 bytes of shared memory: this GPU allows %2.</source>
<translation>블록 하나가 공유 메모리를 %1바이트 쓸 수는 없습니다. 이 GPU는 %2바이트까지 허용합니다.</translation>
</message>
<message>
<source>A block has at least 1 thread, not %1.</source>
<translation>블록에는 스레드가 1개 이상 있어야 하는데, %1개입니다.</translation>
</message>
<message>
<source>A block of %1 threads cannot start: this GPU allows %2.</source>
<translation>스레드 %1개인 블록은 시작할 수 없습니다. 이 GPU는 %2개까지 허용합니다.</translation>
</message>
<message>
<source>A block of this kernel needs %1 bytes of shared memory, and %2 allows %3.</source>
<translation>이 커널의 블록에는 공유 메모리 %1바이트가 필요한데, %2는 %3바이트까지만 허용합니다.</translation>
</message>
<message>
<source>A block starts when another ends. The last wave has %1.</source>
<translation>한 블록이 끝나면 다른 블록이 시작합니다. 마지막 웨이브는 %1개입니다.</translation>
</message>
<message>
<source>A block stays on one SM, so only a larger grid can fill the card.</source>
<translation>블록은 한 SM에만 머물므로, 그리드를 키워야 카드를 채울 수 있습니다.</translation>
</message>
<message>
<source>A block would have %1 threads (%2 x %3 x %4), and this GPU allows %5.</source>
<translation>블록의 스레드가 %1개(%2 x %3 x %4)가 되는데, 이 GPU는 %5개까지 허용합니다.</translation>
</message>
<message>
<source>A block would have %1 threads along z, and a GPU allows %2.</source>
<translation>블록의 z 방향 스레드가 %1개가 되는데, GPU는 %2개까지 허용합니다.</translation>
</message>
<message>
<source>A block would need %1 bytes of shared memory, and this GPU allows %2.</source>
<translation>블록에 공유 메모리가 %1바이트 필요한데, 이 GPU는 %2바이트까지 허용합니다.</translation>
</message>
<message>
<source>A block's shared memory comes in multiples of this.</source>
<translation>블록의 공유 메모리는 이 값의 배수로 할당됩니다.</translation>
</message>
<message>
<source>A block's threads fill shared memory together, but each runs this loop by itself.</source>
<translation>공유 메모리는 블록의 스레드들이 함께 채우는데, 이 루프는 스레드마다 따로 실행합니다.</translation>
</message>
<message>
<source>A block's threads load tiles into shared memory together, and all reuse them.</source>
<translation>블록의 스레드들이 타일을 공유 메모리에 함께 올리고 모두 재사용합니다.</translation>
</message>
<message>
<source>A bound, a subscript or an address would be too large to compute with.</source>
<translation>경계, 첨자 또는 주소가 너무 커져서 계산할 수 없습니다.</translation>
</message>
<message>
<source>A branch on random data is hard to predict, and on sorted data easy.</source>
<translation>무작위 데이터의 분기는 예측하기 어렵고, 정렬된 데이터에서는 쉽습니다.</translation>
</message>
<message>
<source>A branch that is a coin toss takes %1 as long as a predictable one</source>
<translation>동전 던지기 같은 분기는 예측 가능한 분기의 %1만큼 걸립니다</translation>
</message>
<message>
<source>A buffer</source>
<translation>버퍼</translation>
</message>
<message>
<source>A buffer that %1 has made gets two halves. While one half is in use, the other is filled for the next iteration, so that loading and computing can overlap.</source>
<translation>%1로 만든 버퍼를 둘로 늘립니다. 한쪽을 쓰는 동안 다음 반복을 위해 다른 쪽을 채우므로, 적재와 계산을 겹칠 수 있습니다.</translation>
</message>
<message>
<source>A buffer that %1 has made is stored as narrow strips, called panels. A loop that works on one panel then reads consecutive addresses. Matrix libraries call this packing.</source>
<translation>%1로 만든 버퍼를 패널이라는 좁은 띠로 나눠 저장합니다. 그러면 한 패널을 처리하는 루프가 연속된 주소를 읽습니다. 행렬 라이브러리에서는 이를 패킹(packing)이라고 합니다.</translation>
</message>
<message>
<source>A built-in lesson, a lesson's folder, or a folder of them. For grade, the folder of answers.</source>
<translation>내장 수업, 수업 폴더, 또는 수업들이 든 폴더. grade에서는 답안 폴더.</translation>
</message>
<message>
<source>A capacity miss, served by %1.</source>
<translation>용량 미스이며, %1에서 가져옵니다.</translation>
</message>
<message>
<source>A character constant must hold one ASCII character.</source>
<translation>문자 상수에는 ASCII 문자 하나만 들어갈 수 있습니다.</translation>
</message>
<message>
<source>A coherence miss, by **false sharing**: the cores use different elements of one line.</source>
<translation>**거짓 공유**(false sharing)로 인한 일관성 미스입니다. 코어들이 한 라인의 서로 다른 원소를 씁니다.</translation>
</message>
<message>
<source>A coherence miss, by **true sharing**: padding cannot prevent it.</source>
<translation>**참 공유**(true sharing)로 인한 일관성 미스입니다. 패딩으로는 막을 수 없습니다.</translation>
</message>
<message>
<source>A column misses although it would fit, because its lines compete for the same few sets.</source>
<translation>열 하나가 캐시에 들어갈 크기인데도, 라인들이 몇 개의 세트에 몰려 미스가 납니다.</translation>
</message>
<message>
<source>A column of the shared tile lies in one bank, so threads read it one by one.</source>
<translation>공유 타일의 한 열이 한 뱅크에 있어서 스레드들이 하나씩 차례로 읽습니다.</translation>
</message>
<message>
<source>A compulsory miss, served by %1.</source>
<translation>필수 미스이며, %1에서 가져옵니다.</translation>
</message>
<message>
<source>A conflict miss, served by %1.</source>
<translation>충돌 미스이며, %1에서 가져옵니다.</translation>
</message>
<message>
<source>A count starts with its experiment, as in %1.</source>
<translation>집계 값은 %1처럼 실험 이름으로 시작합니다.</translation>
</message>
<message>
<source>A dot product adds four products at a time.</source>
<translation>내적 명령어는 한 번에 곱 네 개를 더합니다.</translation>
</message>
<message>
<source>A filter slides over an image, and neighbouring windows share most of their pixels.</source>
<translation>필터가 이미지 위를 이동하며, 이웃한 윈도는 픽셀 대부분을 공유합니다.</translation>
</message>
<message>
<source>A forced step **breaks %1** of the %2 dependences.</source>
<translation>강제한 단계가 의존성 %2개 중 **%1개를 깨뜨립니다**.</translation>
</message>
<message>
<source>A function that calls itself must return a number, a struct of numbers or nothing.</source>
<translation>재귀 함수는 수나 수로 이루어진 구조체를 반환하거나, 아무것도 반환하지 않아야 합니다.</translation>
</message>
<message>
<source>A grid often has more threads than there are elements. See that a test such as %1 guards this access, and that it allows for the whole subscript.</source>
<translation>그리드에는 원소보다 스레드가 많은 경우가 흔합니다. %1 같은 조건이 이 접근을 보호하는지, 그 조건이 첨자 전체를 고려하는지 확인하세요.</translation>
</message>
<message>
<source>A hash of the position runs at %1 the speed of cuRAND's best</source>
<translation>위치의 해시는 가장 빠른 cuRAND의 %1 속도입니다</translation>
</message>
<message>
<source>A kernel cannot change the host's variable %1.</source>
<translation>커널은 호스트의 변수 %1을 바꿀 수 없습니다.</translation>
</message>
<message>
<source>A kernel cannot follow this pointer, since it points to the host's variables.</source>
<translation>이 포인터는 호스트의 변수를 가리키므로 커널에서 따라갈 수 없습니다.</translation>
</message>
<message>
<source>A kernel cannot launch another here.</source>
<translation>여기서는 커널이 다른 커널을 런치할 수 없습니다.</translation>
</message>
<message>
<source>A kernel for the GPU needs NVRTC, and its installation is incomplete: %1</source>
<translation>GPU용 커널에는 NVRTC가 필요한데, 설치가 완전하지 않습니다: %1</translation>
</message>
<message>
<source>A kernel for the GPU needs NVRTC, which compiles CUDA, and it is not installed.</source>
<translation>GPU 커널에는 CUDA를 컴파일하는 NVRTC가 필요한데, 설치되어 있지 않습니다.</translation>
</message>
<message>
<source>A kernel has a fault: %1.</source>
<translation>커널에 결함이 있습니다: %1.</translation>
</message>
<message>
<source>A kernel has no memory of its own to stage in.</source>
<translation>커널에는 스테이징할 자체 메모리가 없습니다.</translation>
</message>
<message>
<source>A kernel with a fault is not run. %1</source>
<translation>결함이 있는 커널은 실행하지 않습니다. %1</translation>
</message>
<message>
<source>A kernel written in CUDA cannot be printed as C.</source>
<translation>CUDA로 작성한 커널은 C로 출력할 수 없습니다.</translation>
</message>
<message>
<source>A kernel written in CUDA cannot be run one thread at a time.</source>
<translation>CUDA로 작성한 커널은 스레드를 하나씩 차례로 실행할 수 없습니다.</translation>
</message>
<message>
<source>A kernel written in CUDA runs as it is written, so steps cannot change it or its arrays.</source>
<translation>CUDA로 작성한 커널은 작성한 그대로 실행되므로, 단계로는 커널이나 그 배열을 바꿀 수 없습니다.</translation>
</message>
<message>
<source>A larger block is refused.</source>
<translation>이보다 큰 블록은 거부됩니다.</translation>
</message>
<message>
<source>A launch gives the blocks, the threads and the arguments.</source>
<translation>런치에는 블록 수, 스레드 수, 인자를 적습니다.</translation>
</message>
<message>
<source>A launch returns at once, so it is this copy that waits for the card.</source>
<translation>런치는 곧바로 반환되므로, 카드를 기다리는 것은 바로 이 복사입니다.</translation>
</message>
<message>
<source>A lesson has every language of its course.</source>
<translation>수업에는 그 강좌의 모든 언어가 있어야 합니다.</translation>
</message>
<message>
<source>A lesson is a folder with %1 and %2 in it.</source>
<translation>수업은 %1과 %2이 들어 있는 폴더입니다.</translation>
</message>
<message>
<source>A lesson shows a page or a control only once it has introduced it.</source>
<translation>수업은 이미 소개한 페이지와 컨트롤만 보여 줍니다.</translation>
</message>
<message>
<source>A lesson's picture cannot use another file, so this is left out.</source>
<translation>수업의 그림은 다른 파일을 사용할 수 없으므로 이 부분은 그리지 않습니다.</translation>
</message>
<message>
<source>A level further in sends it here.</source>
<translation>더 안쪽 계층이 여기로 보냅니다.</translation>
</message>
<message>
<source>A level holds one tile of an array.</source>
<translation>한 계층은 배열마다 타일을 하나만 담습니다.</translation>
</message>
<message>
<source>A line of a Dinero trace has 0 (read), 1 (write) or 2 (instruction fetch), and then a hexadecimal address of at most 64 bits, as in %1.</source>
<translation>Dinero 트레이스의 줄에는 %1처럼 0(읽기), 1(쓰기), 2(명령어 인출) 중 하나와 64비트 이하의 16진수 주소를 씁니다.</translation>
</message>
<message>
<source>A line of a Lackey trace has L, S, M or I, a hexadecimal address of at most 64 bits, and a size, as in %1. Valgrind's %2 keeps the program's own output out of the trace.</source>
<translation>Lackey 트레이스의 줄에는 %1처럼 L, S, M, I 중 하나와 64비트 이하의 16진수 주소, 그리고 크기를 씁니다. Valgrind에 %2 옵션을 주면 프로그램의 출력이 트레이스에 섞이지 않습니다.</translation>
</message>
<message>
<source>A load waits %1 cycles for shared memory, and %2 for DRAM</source>
<translation>로드는 공유 메모리에서 %1사이클, DRAM에서 %2사이클을 기다립니다</translation>
</message>
<message>
<source>A load waits %1 ns in L1, and %2 ns in DRAM</source>
<translation>로드는 L1에서 %1 ns, DRAM에서 %2 ns를 기다립니다</translation>
</message>
<message>
<source>A lock takes %1 as long as a count each, and an atomic %2</source>
<translation>각자 셀 때에 비해 락은 %1, 원자적 연산은 %2 걸립니다</translation>
</message>
<message>
<source>A loop can only be skewed by one around it, and %1 lies inside %2.</source>
<translation>루프는 바깥 루프로만 기울일 수 있는데, %1은 %2의 안쪽에 있습니다.</translation>
</message>
<message>
<source>A loop over %1 cannot be converted, since that is no array or vector.</source>
<translation>%1은(는) 배열도 벡터도 아니므로 이를 순회하는 루프는 변환할 수 없습니다.</translation>
</message>
<message>
<source>A loop starts with a declaration or an assignment.</source>
<translation>루프의 초기화 부분에는 선언이나 대입이 옵니다.</translation>
</message>
<message>
<source>A loop to draw</source>
<translation>그릴 루프</translation>
</message>
<message>
<source>A loop would count past 2^48.</source>
<translation>루프가 2^48을 넘어서까지 세게 됩니다.</translation>
</message>
<message>
<source>A name or a number should stand where %1 is.</source>
<translation>%1 자리에는 이름이나 숫자가 와야 합니다.</translation>
</message>
<message>
<source>A name should follow %1.</source>
<translation>%1 뒤에는 이름이 와야 합니다.</translation>
</message>
<message>
<source>A new tile, %1, comes from %2 into %3.</source>
<translation>새 타일 %1이 %2에서 %3으로 들어옵니다.</translation>
</message>
<message>
<source>A node of %1 can point only to another node of that array.</source>
<translation>%1의 노드는 같은 배열의 노드만 가리킬 수 있습니다.</translation>
</message>
<message>
<source>A padded tile in shared memory lets both the reads and the writes coalesce.</source>
<translation>공유 메모리의 패딩된 타일을 쓰면 읽기와 쓰기가 모두 병합됩니다.</translation>
</message>
<message>
<source>A parameter to vary, given once or twice: T, T=2,4,8, T=1..16, T=8..64+8 or T=4..256x2. A machine's key will do too: L1.ways=1,2,4 or L1.replace=lru,plru.</source>
<translation>바꿔 볼 매개변수이며, 한 번 또는 두 번 지정합니다: T, T=2,4,8, T=1..16, T=8..64+8, T=4..256x2. 머신의 키도 됩니다: L1.ways=1,2,4 또는 L1.replace=lru,plru.</translation>
</message>
<message>
<source>A point may run once, many times or never</source>
<translation>각 점은 한 번, 여러 번 실행되거나 실행되지 않을 수 있습니다</translation>
</message>
<message>
<source>A pointer cannot be kept in shared memory.</source>
<translation>포인터는 공유 메모리에 둘 수 없습니다.</translation>
</message>
<message>
<source>A pointer cannot be stored in %1.</source>
<translation>%1에는 포인터를 저장할 수 없습니다.</translation>
</message>
<message>
<source>A pointer cannot move between rows of %1, since their length is unknown.</source>
<translation>%1은 행의 길이를 알 수 없어 포인터가 행 사이를 이동할 수 없습니다.</translation>
</message>
<message>
<source>A preset, host, or a machine file.</source>
<translation>프리셋, host 또는 머신 파일입니다.</translation>
</message>
<message>
<source>A real run compiles a version, checks its result and times it. Its time stays here when you edit the program.</source>
<translation>실제 실행은 버전을 컴파일하고 결과를 검사한 뒤 시간을 잽니다. 프로그램을 고쳐도 그 시간은 여기에 남습니다.</translation>
</message>
<message>
<source>A real run compiles this very nest, checks its result and times it. Each variant that you run adds a bar here.</source>
<translation>실제 실행은 바로 이 루프를 컴파일하고, 결과를 검사하고, 시간을 잽니다. 변형을 실행할 때마다 여기에 막대가 추가됩니다.</translation>
</message>
<message>
<source>A reduction is a sum such as %1, a product such as %2, or a minimum or maximum such as %3. The type of %4 must be able to hold the terms: adding a %5 to an %6 drops the fraction each time, so the order matters.</source>
<translation>리덕션(reduction)은 %1 같은 합, %2 같은 곱, %3 같은 최솟값이나 최댓값입니다. %4의 타입은 각 항을 담을 수 있어야 합니다. %5 값을 %6에 더하면 매번 소수 부분이 버려지므로 순서에 따라 결과가 달라집니다.</translation>
</message>
<message>
<source>A reference needs a variable of the type %1.</source>
<translation>참조에는 %1 타입의 변수가 필요합니다.</translation>
</message>
<message>
<source>A schedule could not name the level %1.</source>
<translation>계층 이름 %1은 스케줄에서 쓸 수 없습니다.</translation>
</message>
<message>
<source>A schedule is a list of steps, one on each line. Each step rewrites the program's loops or the storage of its arrays, and is proved to keep the result. The code below is what Tilescope makes of each small example.</source>
<translation>스케줄은 한 줄에 하나씩 쓴 단계의 목록입니다. 각 단계는 프로그램의 루프나 배열의 저장 방식을 바꾸며, 결과가 그대로임이 증명됩니다. 아래 코드는 Tilescope가 작은 예에 각 단계를 적용한 결과입니다.</translation>
</message>
<message>
<source>A schedule with a forced step may give a wrong result.</source>
<translation>강제한 단계가 있는 스케줄은 틀린 결과를 낼 수 있습니다.</translation>
</message>
<message>
<source>A shuffle or a vote goes from register to register, without memory.</source>
<translation>셔플(shuffle)과 투표(vote)는 메모리를 거치지 않고 레지스터 사이에서 이루어집니다.</translation>
</message>
<message>
<source>A skew alone changes no order: it prepares a later %1 or %2.</source>
<translation>기울이기만으로는 순서가 바뀌지 않습니다. 뒤에 올 %1이나 %2을 위한 준비입니다.</translation>
</message>
<message>
<source>A steady stride draws a straight line</source>
<translation>스트라이드가 일정하면 직선이 됩니다</translation>
</message>
<message>
<source>A step has a question or a challenge, not both.</source>
<translation>한 단계에는 질문과 도전 과제 중 하나만 둘 수 있습니다.</translation>
</message>
<message>
<source>A stream is as wide as the bytes that it moves in this part of the run.</source>
<translation>흐름의 폭은 실행의 이 구간에서 옮기는 바이트 수에 비례합니다.</translation>
</message>
<message>
<source>A struct can be set to another, or to a list in braces.</source>
<translation>구조체에는 다른 구조체나 중괄호 목록만 대입할 수 있습니다.</translation>
</message>
<message>
<source>A student cannot change %1.</source>
<translation>학생은 %1을 바꿀 수 없습니다.</translation>
</message>
<message>
<source>A subscript became %1, which is outside its array.</source>
<translation>첨자가 %1이 되어 배열의 범위를 벗어났습니다.</translation>
</message>
<message>
<source>A subscript must be an integer.</source>
<translation>첨자는 정수여야 합니다.</translation>
</message>
<message>
<source>A subscript of %1 became %2, which is outside %3.</source>
<translation>%1의 첨자가 %2이 되어 %3의 범위를 벗어났습니다.</translation>
</message>
<message>
<source>A sweep goes over one parameter or two.</source>
<translation>스윕은 매개변수 한두 개에 대해서만 합니다.</translation>
</message>
<message>
<source>A table has at most %1 layers.</source>
<translation>표에는 레이어가 %1개까지만 들어갑니다.</translation>
</message>
<message>
<source>A temporary array is computed piece by piece, just before each piece is used, so only one piece has to be stored. Where the pieces overlap, elements are computed more than once.</source>
<translation>임시 배열을 쓰기 직전에 한 조각씩 계산하므로 한 조각만 저장하면 됩니다. 조각이 겹치는 곳의 원소는 여러 번 계산됩니다.</translation>
</message>
<message>
<source>A temporary array shrinks to a circular buffer, in which each new row replaces the oldest one. The step is refused if a row would be replaced before it has been read for the last time.</source>
<translation>임시 배열이 원형 버퍼로 줄어들어, 새 행이 가장 오래된 행을 대체합니다. 어떤 행이 마지막으로 읽히기 전에 대체되면 거부됩니다.</translation>
</message>
<message>
<source>A temporary variable's declaration moves into the loop. The iterations then no longer share it, so it does not stop them from running in parallel. Each iteration must write the variable before it reads it.</source>
<translation>임시 변수의 선언을 루프 안으로 옮깁니다. 반복들이 변수를 공유하지 않게 되어 병렬 실행을 막지 않습니다. 각 반복은 변수를 읽기 전에 먼저 써야 합니다.</translation>
</message>
<message>
<source>A tensor core needs all 32 lanes of a warp to itself.</source>
<translation>텐서 코어는 워프의 레인 32개를 모두 독차지해야 합니다.</translation>
</message>
<message>
<source>A tensor core takes three loops: rows, columns and depth.</source>
<translation>텐서 코어는 행, 열, 깊이의 세 루프를 받습니다.</translation>
</message>
<message>
<source>A tensor core takes tiles in multiples of %1 x %1 x %2, and this one is %3 x %4 x %5.</source>
<translation>텐서 코어는 %1 x %1 x %2의 배수인 타일을 받는데, 이 타일은 %3 x %4 x %5입니다.</translation>
</message>
<message>
<source>A texture holds at most %1 elements.</source>
<translation>텍스처에는 원소가 %1개까지만 들어갑니다.</translation>
</message>
<message>
<source>A texture holds numbers, and %1 holds structs.</source>
<translation>텍스처는 숫자를 담는데, %1은 구조체를 담고 있습니다.</translation>
</message>
<message>
<source>A thread cannot have %1 registers: this GPU allows %2.</source>
<translation>스레드 하나가 레지스터를 %1개 쓸 수는 없습니다. 이 GPU는 %2개까지 허용합니다.</translation>
</message>
<message>
<source>A thread of another block</source>
<translation>다른 블록의 스레드</translation>
</message>
<message>
<source>A two-bit counter predicts %1 of the outcomes</source>
<translation>2비트 카운터가 결과의 %1를 맞힙니다</translation>
</message>
<message>
<source>A union cannot be converted, unless it holds a SIMD vector and an array of its lanes.</source>
<translation>공용체(union)는 SIMD 벡터와 그 레인의 배열로 이루어진 경우에만 변환할 수 있습니다.</translation>
</message>
<message>
<source>A vector access must start at a multiple of the vector's size.</source>
<translation>벡터 접근은 벡터 크기의 배수인 주소에서 시작해야 합니다.</translation>
</message>
<message>
<source>A vector does not grow here. One that starts empty has room for %1 elements.</source>
<translation>여기서는 벡터가 자동으로 커지지 않습니다. 빈 상태로 시작하는 벡터에는 원소 %1개의 공간이 있습니다.</translation>
</message>
<message>
<source>A version needs a name.</source>
<translation>버전에는 이름이 필요합니다.</translation>
</message>
<message>
<source>A version that has a name is kept (F2)</source>
<translation>이름을 붙인 버전은 보관됩니다 (F2)</translation>
</message>
<message>
<source>A warp with no active lane makes no request, and costs nothing.</source>
<translation>활성 레인이 없는 워프는 요청을 보내지 않으며 비용도 없습니다.</translation>
</message>
<message>
<source>A warp's reads along a row are coalesced, but its writes down a column are not.</source>
<translation>워프의 행 방향 읽기는 병합되지만, 열 방향 쓰기는 병합되지 않습니다.</translation>
</message>
<message>
<source>A warp's registers cannot hold %1 x %2 sums.</source>
<translation>워프의 레지스터에는 합 %1 x %2개가 들어가지 않습니다.</translation>
</message>
<message>
<source>A warp's registers come in multiples of this.</source>
<translation>워프의 레지스터는 이 값의 배수로 할당됩니다.</translation>
</message>
<message>
<source>A wider stream moves more bytes.</source>
<translation>흐름이 넓을수록 많은 바이트를 옮깁니다.</translation>
</message>
<message>
<source>A window holds only what is computed, and %1 is also read where it may not be.</source>
<translation>윈도에는 계산한 것만 담기는데, %1은 계산되지 않았을 수 있는 곳에서도 읽힙니다.</translation>
</message>
<message>
<source>A write by one core takes the line from the others' caches.</source>
<translation>한 코어가 쓰면 다른 코어의 캐시에서 그 라인을 빼앗습니다.</translation>
</message>
<message>
<source>About Tilescope</source>
<translation>Tilescope 정보</translation>
</message>
<message>
<source>Accelerators</source>
<translation>가속기</translation>
</message>
<message>
<source>Accesses</source>
<translation>접근</translation>
</message>
<message>
<source>Active lanes</source>
<translation>활성 레인</translation>
</message>
<message>
<source>Active lanes: %1. Divergent branches: %2 of %3.</source>
<translation>활성 레인: %1. 발산한 분기: %3번 중 %2번.</translation>
</message>
<message>
<source>Add</source>
<translation>덧셈</translation>
</message>
<message>
<source>Add %1 and one of %2.</source>
<translation>%1 뒤에 %2 중 하나를 쓰세요.</translation>
</message>
<message>
<source>Add %1, %2 or %3.</source>
<translation>%1, %2, %3 중 하나를 추가하세요.</translation>
</message>
<message>
<source>Add %1, or make this two steps.</source>
<translation>%1을 추가하거나 두 단계로 나누세요.</translation>
</message>
<message>
<source>Add %1.</source>
<translation>%1을 추가하세요.</translation>
</message>
<message>
<source>Add a %1 that builds it and calls the kernel.</source>
<translation>이 값을 만들어 커널을 호출하는 %1을(를) 추가하세요.</translation>
</message>
<message>
<source>Add a level inside the fan-out.</source>
<translation>팬아웃 안쪽에 계층을 추가하세요.</translation>
</message>
<message>
<source>Add a size</source>
<translation>크기 추가</translation>
</message>
<message>
<source>Add a size…</source>
<translation>크기 추가…</translation>
</message>
<message>
<source>Add a step</source>
<translation>단계 추가</translation>
</message>
<message>
<source>Add a step such as %1.</source>
<translation>%1 같은 단계를 추가하세요.</translation>
</message>
<message>
<source>Add atomically</source>
<translation>원자적으로 더하기</translation>
</message>
<message>
<source>Add it at the end of the line.</source>
<translation>줄 끝에 추가하세요.</translation>
</message>
<message>
<source>Add it, or an operator, before %1.</source>
<translation>%1 앞에 그것이나 연산자를 추가하세요.</translation>
</message>
<message>
<source>Add it, with a value.</source>
<translation>값과 함께 추가하세요.</translation>
</message>
<message>
<source>Add it, with text below it.</source>
<translation>추가하고 그 아래에 본문을 쓰세요.</translation>
</message>
<message>
<source>Add it.</source>
<translation>추가하세요.</translation>
</message>
<message>
<source>Add its definition. An array's element is written %1.</source>
<translation>함수의 정의를 추가하세요. 배열의 원소는 %1처럼 씁니다.</translation>
</message>
<message>
<source>Add one under %1, or name a machine's key, as in %2.</source>
<translation>%1 아래에 하나를 추가하거나, %2처럼 머신의 키를 지정하세요.</translation>
</message>
<message>
<source>Add one under %1.</source>
<translation>%1 아래에 하나 추가하세요.</translation>
</message>
<message>
<source>Add one.</source>
<translation>하나 추가하세요.</translation>
</message>
<message>
<source>Add or remove sizes, and choose the input data</source>
<translation>크기를 추가하거나 삭제하고 입력 데이터를 고릅니다</translation>
</message>
<message>
<source>Add other values up with %1.</source>
<translation>다른 값은 %1로 더하세요.</translation>
</message>
<message>
<source>Add steps such as %1 and %2.</source>
<translation>%1과 %2 같은 단계를 추가하세요.</translation>
</message>
<message>
<source>Add the line %1 under the step's %2.</source>
<translation>그 단계의 %2 아래에 %1 줄을 추가하세요.</translation>
</message>
<message>
<source>Add threads</source>
<translation>스레드 늘리기</translation>
</message>
<message>
<source>Address</source>
<translation>주소</translation>
</message>
<message>
<source>Address against time</source>
<translation>시간에 따른 주소</translation>
</message>
<message>
<source>Address trace</source>
<translation>주소 트레이스(address trace)</translation>
</message>
<message>
<source>Adds along x</source>
<translation>x 방향 덧셈</translation>
</message>
<message>
<source>Adds along y</source>
<translation>y 방향 덧셈</translation>
</message>
<message>
<source>Adds unused elements to the fastest stored dimension.</source>
<translation>가장 빠르게 변하는 차원에 쓰지 않는 원소를 덧붙입니다.</translation>
</message>
<message>
<source>After %1:</source>
<translation>%1 적용 후:</translation>
</message>
<message>
<source>After %1: %2.</source>
<translation>%1 경과: %2.</translation>
</message>
<message>
<source>After the next step</source>
<translation>다음 단계 이후</translation>
</message>
<message>
<source>After this step, %1 is probably in %2.</source>
<translation>이 구간이 끝나면 %1의 위치는 아마 %2입니다.</translation>
</message>
<message>
<source>After this step, %1 is probably only in DRAM.</source>
<translation>이 구간이 끝나면 %1의 위치는 아마 DRAM뿐입니다.</translation>
</message>
<message>
<source>Against cuBLAS</source>
<translation>cuBLAS와 비교</translation>
</message>
<message>
<source>Against cuFFT</source>
<translation>cuFFT와 비교</translation>
</message>
<message>
<source>Against cuRAND</source>
<translation>cuRAND와 비교</translation>
</message>
<message>
<source>All %1 dependences point **forwards** in time.</source>
<translation>의존성 %1개가 모두 시간 **순방향**을 가리킵니다.</translation>
</message>
<message>
<source>All %1 iterations **may run at once**.</source>
<translation>반복 %1개를 모두 **동시에 실행할 수 있습니다**.</translation>
</message>
<message>
<source>All %1 lanes of each warp run this line.</source>
<translation>각 워프의 레인 %1개가 모두 이 줄을 실행합니다.</translation>
</message>
<message>
<source>All %1 results agree with those of %2, except for rounding errors.</source>
<translation>결과 %1개가 모두 반올림 오차 범위 안에서 %2의 결과와 일치합니다.</translation>
</message>
<message>
<source>All %1 results are exactly those of %2.</source>
<translation>결과 %1개가 모두 %2의 결과와 정확히 같습니다.</translation>
</message>
<message>
<source>All of %1. The frame marks the part that is shown close up.</source>
<translation>%1 전체입니다. 테두리는 확대해 보여 주는 부분입니다.</translation>
</message>
<message>
<source>All the arrays together (%1) are too large for the L2 cache (%2).</source>
<translation>모든 배열(%1)을 L2 캐시(%2)에 담을 수는 없습니다.</translation>
</message>
<message>
<source>All the arrays together (%1) fit in the L2 cache (%2).</source>
<translation>모든 배열(%1)이 L2 캐시(%2)에 들어갑니다.</translation>
</message>
<message>
<source>All the data came back unchanged.</source>
<translation>모든 데이터가 그대로 돌아왔습니다.</translation>
</message>
<message>
<source>All threads of a warp read the same weight, which suits constant memory.</source>
<translation>워프의 모든 스레드가 같은 가중치를 읽으므로 상수 메모리에 알맞습니다.</translation>
</message>
<message>
<source>All three ways give the same sums.</source>
<translation>세 방법의 합이 모두 같습니다.</translation>
</message>
<message>
<source>All topics</source>
<translation>모든 주제</translation>
</message>
<message>
<source>Allocate</source>
<translation>할당</translation>
</message>
<message>
<source>Allocate all the nodes as one array, before the loops.</source>
<translation>루프 앞에서 모든 노드를 배열 하나로 할당하세요.</translation>
</message>
<message>
<source>Allocate it once, before the loops.</source>
<translation>루프 앞에서 한 번만 할당하세요.</translation>
</message>
<message>
<source>Allocate on write</source>
<translation>쓰기 할당</translation>
</message>
<message>
<source>Also find each dataflow's best for each layer.</source>
<translation>레이어마다 데이터플로별 최선도 찾습니다.</translation>
</message>
<message>
<source>Also measure what this kind of card has recorded.</source>
<translation>같은 종류의 카드로 이미 기록한 것도 다시 측정합니다.</translation>
</message>
<message>
<source>Also run each point. It implies --real and --estimate.</source>
<translation>각 점을 실행도 합니다. --real과 --estimate가 함께 적용됩니다.</translation>
</message>
<message>
<source>Amdahl's law: if a share s of the work stays serial, p threads give 1 / (s + (1 − s) / p). One curve counts s in the nest. The other fits it to the times, so it includes waiting for memory and for other threads.</source>
<translation>암달의 법칙: 작업 중 s만큼이 직렬로 남으면 스레드 p개의 속도 향상은 1 / (s + (1 − s) / p)입니다. 한 곡선은 s를 루프에서 셉니다. 다른 곡선은 s를 측정 시간에 맞추므로, 메모리와 다른 스레드를 기다리는 시간도 포함합니다.</translation>
</message>
<message>
<source>Amdahl: %1 serial, as counted</source>
<translation>암달: 직렬 %1(센 값)</translation>
</message>
<message>
<source>Amdahl: %1 serial, as fitted</source>
<translation>암달: 직렬 %1(맞춘 값)</translation>
</message>
<message>
<source>An %1 array has only as many bytes as the launch's third size says.</source>
<translation>%1 배열의 크기는 런치의 세 번째 인자에 적은 바이트 수만큼입니다.</translation>
</message>
<message>
<source>An accelerator's preset or file (eyeriss by default).</source>
<translation>가속기 프리셋이나 파일입니다(기본값 eyeriss).</translation>
</message>
<message>
<source>An access has 1 to %1 bytes, not %2.</source>
<translation>접근의 크기는 1~%1바이트여야 하는데, %2바이트입니다.</translation>
</message>
<message>
<source>An address decides which cache set an element uses, so moving an array can cause or remove conflict misses. On a GPU, %1 and %2 read an array through the constant cache or the texture cache.</source>
<translation>원소가 쓰는 캐시 세트는 주소로 정해지므로, 배열을 옮기면 충돌 미스가 생기거나 없어질 수 있습니다. GPU에서 %1과 %2는 상수 캐시나 텍스처 캐시를 통해 배열을 읽습니다.</translation>
</message>
<message>
<source>An address trace can be simulated only on a CPU's caches.</source>
<translation>주소 트레이스는 CPU의 캐시에서만 시뮬레이션할 수 있습니다.</translation>
</message>
<message>
<source>An address trace is open</source>
<translation>주소 트레이스가 열려 있습니다</translation>
</message>
<message>
<source>An address trace records no branches and no loops</source>
<translation>주소 트레이스에는 분기와 루프가 기록되지 않습니다</translation>
</message>
<message>
<source>An address trace records only loads and stores, so it has no code to transform, compile or run.</source>
<translation>주소 트레이스에는 적재와 저장만 기록되어 있어, 변환하거나 컴파일하거나 실행할 코드가 없습니다.</translation>
</message>
<message>
<source>An alignment must be a power of two, up to %1.</source>
<translation>정렬 크기는 %1 이하의 2의 거듭제곱이어야 합니다.</translation>
</message>
<message>
<source>An array can be placed in %1 or %2 memory.</source>
<translation>배열은 %1이나 %2 메모리에 둘 수 있습니다.</translation>
</message>
<message>
<source>An array can only be set to a list in braces.</source>
<translation>배열은 중괄호로 묶은 목록으로만 초기화할 수 있습니다.</translation>
</message>
<message>
<source>An estimate cannot tell one kind of miss from another.</source>
<translation>추정으로는 미스의 종류를 구분할 수 없습니다.</translation>
</message>
<message>
<source>An example, before the step:</source>
<translation>단계 적용 전의 예:</translation>
</message>
<message>
<source>An example, prepared by %1:</source>
<translation>%1로 준비한 예:</translation>
</message>
<message>
<source>An exchange takes %1 with both fences, and %2 with none</source>
<translation>한 번 주고받는 데 양쪽에 펜스가 있으면 %1, 없으면 %2 걸립니다</translation>
</message>
<message>
<source>An exclusive level holds only the lines that the level inside it has evicted.</source>
<translation>배타적(exclusive) 계층은 안쪽 계층이 내보낸 라인만 담습니다.</translation>
</message>
<message>
<source>An exclusive level holds what the level inside it evicts, and %1 has no level inside it.</source>
<translation>배타적(exclusive) 계층은 안쪽 계층이 내보낸 라인을 담는데, %1에는 안쪽 계층이 없습니다.</translation>
</message>
<message>
<source>An experiment keeps at most %1 versions, with %2 of text in all.</source>
<translation>한 실험에는 버전을 최대 %1개, 텍스트는 모두 합쳐 %2까지 보관할 수 있습니다.</translation>
</message>
<message>
<source>An export needs a file and a view.</source>
<translation>내보내려면 파일과 보기를 지정해야 합니다.</translation>
</message>
<message>
<source>An export needs a file to write.</source>
<translation>내보내려면 저장할 파일을 지정해야 합니다.</translation>
</message>
<message>
<source>An integer in the header of loop %1 can wrap around, so the loop does not run as it reads.</source>
<translation>루프 %1의 헤더에 있는 정수가 타입의 범위를 넘어 되돌아갈(wrap around) 수 있어서, 루프가 적힌 대로 실행되지 않습니다.</translation>
</message>
<message>
<source>An unsigned number is never below 0, and a narrow one has a small limit. Use %1 or %2 for the loop's variable and its bounds.</source>
<translation>부호 없는 수는 0보다 작아지지 않고, 작은 타입은 최댓값이 작습니다. 루프 변수와 경계에 %1이나 %2을 쓰세요.</translation>
</message>
<message>
<source>An urgent kernel arrives while a long one fills the card. Priority gives it the next free place, but takes none from a block that is running.</source>
<translation>긴 커널이 카드를 채우고 있을 때 급한 커널이 도착합니다. 우선순위는 다음에 비는 자리를 줄 뿐, 실행 중인 블록의 자리를 빼앗지는 않습니다.</translation>
</message>
<message>
<source>Analyse</source>
<translation>분석</translation>
</message>
<message>
<source>Another hint</source>
<translation>다음 힌트</translation>
</message>
<message>
<source>Another version is already called %1.</source>
<translation>이름이 %1인 버전이 이미 있습니다.</translation>
</message>
<message>
<source>Another window or program has changed this file. Save over its changes? To keep both, cancel and use Save as.</source>
<translation>다른 창이나 프로그램이 이 파일을 바꿨습니다. 그 내용을 덮어쓸까요? 둘 다 남기려면 취소하고 다른 이름으로 저장하세요.</translation>
</message>
<message>
<source>Answer quickly from samples, where those can be trusted.</source>
<translation>표본을 믿을 수 있는 경우에는 표본으로 빠르게 답합니다.</translation>
</message>
<message>
<source>Answer the question first.</source>
<translation>먼저 질문에 답하세요.</translation>
</message>
<message>
<source>Answers (*.yaml)</source>
<translation>답안 (*.yaml)</translation>
</message>
<message>
<source>Any</source>
<translation>모두</translation>
</message>
<message>
<source>Applies a step that is refused.</source>
<translation>거부된 단계를 적용합니다.</translation>
</message>
<message>
<source>Applies it anyway. A real run then marks the wrong elements.</source>
<translation>그래도 적용합니다. 실제로 실행하면 틀린 원소가 표시됩니다.</translation>
</message>
<message>
<source>Apply the step to plain counted loops, or change the program by hand.</source>
<translation>반복 횟수가 정해진 단순한 루프에 단계를 적용하거나 프로그램을 직접 고치세요.</translation>
</message>
<message>
<source>Arithmetic</source>
<translation>연산</translation>
</message>
<message>
<source>Arrays of the same name must have the same type and the same number of elements.</source>
<translation>이름이 같은 배열은 타입과 원소 수가 같아야 합니다.</translation>
</message>
<message>
<source>As written</source>
<translation>원본</translation>
</message>
<message>
<source>Asks for the lines that a later iteration will use.</source>
<translation>나중 반복이 쓸 라인을 미리 요청합니다.</translation>
</message>
<message>
<source>Assembly</source>
<translation>어셈블리</translation>
</message>
<message>
<source>Assembly code cannot be followed.</source>
<translation>어셈블리 코드는 따라갈 수 없습니다.</translation>
</message>
<message>
<source>At %1 points, the textbook's FFT reaches %2 of the speed of cuFFT</source>
<translation>%1점에서 교과서식 FFT는 cuFFT 속도의 %2에 이릅니다</translation>
</message>
<message>
<source>At %1, %2 is best</source>
<translation>%1에서는 %2이 가장 좋습니다</translation>
</message>
<message>
<source>At %1: %2</source>
<translation>%1일 때: %2</translation>
</message>
<message>
<source>At N = %1, tiles reach %2 of the speed of cuBLAS, and the plain kernel %3</source>
<translation>N = %1에서 타일은 cuBLAS 속도의 %2, 단순한 커널은 %3에 이릅니다</translation>
</message>
<message>
<source>At a library's speed</source>
<translation>라이브러리 수준의 속도</translation>
</message>
<message>
<source>At most three charts fit.</source>
<translation>차트는 세 개까지만 들어갑니다.</translation>
</message>
<message>
<source>At the real size, %1 fails. %2</source>
<translation>실제 크기에서는 %1이 실패합니다. %2</translation>
</message>
<message>
<source>At these sizes nothing needs padding.</source>
<translation>이 크기에서는 패딩이 필요 없습니다.</translation>
</message>
<message>
<source>Atomic %1</source>
<translation>원자적 연산 %1</translation>
</message>
<message>
<source>Atomic update</source>
<translation>원자적 갱신</translation>
</message>
<message>
<source>Average memory access time = hit time + miss rate × miss penalty</source>
<translation>평균 메모리 접근 시간(AMAT) = 히트 시간 + 미스율 × 미스 페널티</translation>
</message>
<message>
<source>Average time of an access to %1 = hit time + miss rate × miss penalty</source>
<translation>%1의 평균 접근 시간 = 히트 시간 + 미스율 × 미스 페널티</translation>
</message>
<message>
<source>Back when their line is evicted, or through to the next level at once.</source>
<translation>라인을 내보낼 때 되쓰거나, 다음 계층에 즉시 씁니다.</translation>
</message>
<message>
<source>Bank %1 holds %2 of the words, and serves one word at a time.</source>
<translation>뱅크 %1에 워드 %2개가 몰려 있는데, 뱅크는 한 번에 하나만 처리합니다.</translation>
</message>
<message>
<source>Bank %1 serves one word of %2 bytes in each wavefront.</source>
<translation>뱅크 %1은 웨이브프런트마다 %2바이트 워드 하나를 처리합니다.</translation>
</message>
<message>
<source>Bank conflicts</source>
<translation>뱅크 충돌</translation>
</message>
<message>
<source>Bank conflicts in the whole run: %1. Lanes want different words from one bank of shared memory, so a request takes %2 passes (wavefronts) on average.</source>
<translation>실행 전체의 뱅크 충돌은 %1회입니다. 여러 레인이 공유 메모리의 한 뱅크에서 서로 다른 워드를 요청하므로, 요청 하나에 평균 %2번의 처리(웨이브프런트)가 필요합니다.</translation>
</message>
<message>
<source>Bank conflicts slow %1 %2</source>
<translation>뱅크 충돌로 %1이 %2 느려집니다</translation>
</message>
<message>
<source>Bank width, bytes</source>
<translation>뱅크 폭(바이트)</translation>
</message>
<message>
<source>Banks</source>
<translation>뱅크</translation>
</message>
<message>
<source>Barrier</source>
<translation>배리어</translation>
</message>
<message>
<source>Base of the addresses</source>
<translation>주소의 진법</translation>
</message>
<message>
<source>Before</source>
<translation>이전</translation>
</message>
<message>
<source>Before this step</source>
<translation>이 단계 이전</translation>
</message>
<message>
<source>Beside blocks that keep their places, it waits %1 despite its priority</source>
<translation>자리를 내주지 않는 블록 옆에서는 우선순위가 높아도 %1 기다립니다</translation>
</message>
<message>
<source>Beside each statement is its share of the work.</source>
<translation>각 문장 옆의 표시는 그 문장의 작업 비중입니다.</translation>
</message>
<message>
<source>Best</source>
<translation>최선</translation>
</message>
<message>
<source>Best for each layer</source>
<translation>레이어별 최선</translation>
</message>
<message>
<source>Between them, the lanes use every byte of each sector.</source>
<translation>레인들을 합치면 각 섹터의 모든 바이트가 쓰입니다.</translation>
</message>
<message>
<source>Bind a loop that is a subscript of %1, put %2 on an axis that reduces, or leave it in time.</source>
<translation>%1의 첨자인 루프를 바인딩하거나, %2을 덧셈이 되는 축에 두거나, 시간 루프로 남겨 두세요.</translation>
</message>
<message>
<source>Bind a loop that is no subscript of %1, or stage %1 inside the PEs so that it is loaded ahead.</source>
<translation>%1의 첨자가 아닌 루프를 바인딩하거나, %1을 PE 안에 스테이징해 미리 싣게 하세요.</translation>
</message>
<message>
<source>Bind only loops that no %1, %2 or recursive call surrounds.</source>
<translation>%1, %2, 재귀 호출이 주위에 없는 루프만 바인딩하세요.</translation>
</message>
<message>
<source>Bind shorter loops. The counts are exact at any size.</source>
<translation>더 짧은 루프를 바인딩하세요. 집계는 어떤 크기에서도 정확합니다.</translation>
</message>
<message>
<source>Bind the loops around it to blocks and warps, and none to threads.</source>
<translation>바깥 루프는 블록과 워프에 바인딩하고, 스레드에는 바인딩하지 마세요.</translation>
</message>
<message>
<source>Bind the loops around it to blocks, and those inside to threads.</source>
<translation>그 바깥의 루프는 블록에, 안쪽의 루프는 스레드에 바인딩하세요.</translation>
</message>
<message>
<source>Bind the loops first, and stage after that.</source>
<translation>먼저 루프를 바인딩한 다음 스테이징하세요.</translation>
</message>
<message>
<source>Bind the loops first.</source>
<translation>먼저 루프를 바인딩하세요.</translation>
</message>
<message>
<source>Bind their loops alike, or stage it in %1.</source>
<translation>두 루프를 똑같이 바인딩하거나 %1에 스테이징하세요.</translation>
</message>
<message>
<source>Block</source>
<translation>블록</translation>
</message>
<message>
<source>Blocks</source>
<translation>블록</translation>
</message>
<message>
<source>Blocks an SM</source>
<translation>SM당 블록</translation>
</message>
<message>
<source>Both axes are %1.</source>
<translation>두 축이 모두 %1입니다.</translation>
</message>
<message>
<source>Both kernels' results are exactly those of cuBLAS.</source>
<translation>두 커널의 결과가 cuBLAS의 결과와 정확히 같습니다.</translation>
</message>
<message>
<source>Branch</source>
<translation>분기</translation>
</message>
<message>
<source>Branch prediction</source>
<translation>분기 예측</translation>
</message>
<message>
<source>Break it into several statements.</source>
<translation>여러 문장으로 나누세요.</translation>
</message>
<message>
<source>Bright PEs work, and keep %1</source>
<translation>밝은 PE가 일하며 %1을 보관합니다</translation>
</message>
<message>
<source>Browse the gallery</source>
<translation>갤러리 둘러보기</translation>
</message>
<message>
<source>Buffers and layouts</source>
<translation>버퍼와 배치</translation>
</message>
<message>
<source>Build it from numbers and parameters.</source>
<translation>숫자와 매개변수만으로 쓰세요.</translation>
</message>
<message>
<source>Build or install Tilescope again.</source>
<translation>Tilescope를 다시 빌드하거나 설치하세요.</translation>
</message>
<message>
<source>Building and running…</source>
<translation>빌드하고 실행하는 중…</translation>
</message>
<message>
<source>Bytes a cycle</source>
<translation>사이클당 바이트</translation>
</message>
<message>
<source>Bytes from %1</source>
<translation>%1의 바이트</translation>
</message>
<message>
<source>Bytes from the tightest level</source>
<translation>병목 계층의 바이트</translation>
</message>
<message>
<source>Bytes, or a size such as 32 KiB.</source>
<translation>바이트 수 또는 32 KiB 같은 크기입니다.</translation>
</message>
<message>
<source>C compiler</source>
<translation>C 컴파일러</translation>
</message>
<message>
<source>C defines their order and their distance only if they do.</source>
<translation>C에서는 같은 배열을 가리킬 때만 두 포인터의 순서와 거리가 정의됩니다.</translation>
</message>
<message>
<source>C file</source>
<translation>C 파일</translation>
</message>
<message>
<source>C gives each subscript its own brackets.</source>
<translation>C에서는 첨자마다 대괄호를 따로 씁니다.</translation>
</message>
<message>
<source>C, C++ and CUDA files (*.c *.cpp *.cc *.cxx *.cu *.h *.hpp *.cuh)</source>
<translation>C, C++, CUDA 파일 (*.c *.cpp *.cc *.cxx *.cu *.h *.hpp *.cuh)</translation>
</message>
<message>
<source>CPU</source>
<translation>CPU</translation>
</message>
<message>
<source>CPU or GPU?</source>
<translation>CPU와 GPU 비교</translation>
</message>
<message>
<source>CUDA kernels</source>
<translation>CUDA 커널</translation>
</message>
<message>
<source>CUDA launch</source>
<translation>CUDA 런치</translation>
</message>
<message>
<source>Cache level</source>
<translation>캐시 계층</translation>
</message>
<message>
<source>Caches and tiling</source>
<translation>캐시와 타일링</translation>
</message>
<message>
<source>Call %1 first, or raise that parameter.</source>
<translation>먼저 %1을(를) 호출하거나 이 매개변수를 늘리세요.</translation>
</message>
<message>
<source>Call it outside the lambda.</source>
<translation>람다 밖에서 호출하세요.</translation>
</message>
<message>
<source>Call its function in a statement of its own.</source>
<translation>그 함수를 별도의 문장에서 호출하세요.</translation>
</message>
<message>
<source>Call the function by its name.</source>
<translation>함수를 이름으로 직접 호출하세요.</translation>
</message>
<message>
<source>Call the function by its name. To choose one, use an %1.</source>
<translation>함수는 이름으로 호출하세요. 함수를 고르려면 %1을 쓰세요.</translation>
</message>
<message>
<source>Cancel</source>
<translation>취소</translation>
</message>
<message>
<source>Cancelled.</source>
<translation>취소했습니다.</translation>
</message>
<message>
<source>Cannot decode %1 text: %2.</source>
<translation>%1 텍스트를 디코딩할 수 없습니다: %2.</translation>
</message>
<message>
<source>Cannot read %1: %2.</source>
<translation>%1을 읽을 수 없습니다: %2.</translation>
</message>
<message>
<source>Cannot restore your unsaved work: %1</source>
<translation>저장하지 않은 작업을 복구할 수 없습니다: %1</translation>
</message>
<message>
<source>Cannot start %1, which reads C files.</source>
<translation>C 파일을 읽는 %1을 시작할 수 없습니다.</translation>
</message>
<message>
<source>Cannot start %1, which runs the kernels.</source>
<translation>커널을 실행하는 %1을 시작할 수 없습니다.</translation>
</message>
<message>
<source>Cannot start the C compiler %1.</source>
<translation>C 컴파일러 %1을 시작할 수 없습니다.</translation>
</message>
<message>
<source>Cannot work out %1: %2</source>
<translation>%1을 계산할 수 없습니다: %2</translation>
</message>
<message>
<source>Cannot write %1.</source>
<translation>%1을 쓸 수 없습니다.</translation>
</message>
<message>
<source>Cannot write %1: %2.</source>
<translation>%1에 쓸 수 없습니다: %2.</translation>
</message>
<message>
<source>Cannot write the output.</source>
<translation>출력을 쓸 수 없습니다.</translation>
</message>
<message>
<source>Cards copy to each other at up to %1 GB/s, and from the host at %2</source>
<translation>카드끼리는 최대 %1 GB/s로, 호스트에서는 %2 GB/s로 복사합니다</translation>
</message>
<message>
<source>Causes need an exact count</source>
<translation>원인을 알려면 정확히 세어야 합니다</translation>
</message>
<message>
<source>Challenge</source>
<translation>도전 과제</translation>
</message>
<message>
<source>Change %1</source>
<translation>%1 변경</translation>
</message>
<message>
<source>Change %1.</source>
<translation>%1을 바꾸세요.</translation>
</message>
<message>
<source>Change a loop, watch its data travel from memory to the processor, and measure the result.</source>
<translation>루프를 바꾸고, 데이터가 메모리에서 프로세서로 이동하는 모습을 보고, 결과를 측정하세요.</translation>
</message>
<message>
<source>Change a setting, and see what it does to these totals.</source>
<translation>설정을 바꾸고 이 합계가 어떻게 달라지는지 보세요.</translation>
</message>
<message>
<source>Change a variable of its test in it, or leave it with %1.</source>
<translation>조건식의 변수를 루프 안에서 바꾸거나, %1로 빠져나오세요.</translation>
</message>
<message>
<source>Change the &amp;title…</source>
<translation>제목 바꾸기(&amp;T)…</translation>
</message>
<message>
<source>Change the divisor.</source>
<translation>나누는 수를 바꾸세요.</translation>
</message>
<message>
<source>Change the input data</source>
<translation>입력 데이터 변경</translation>
</message>
<message>
<source>Change the machine</source>
<translation>머신 변경</translation>
</message>
<message>
<source>Change the numbers in it.</source>
<translation>여기에 쓰인 수를 바꾸세요.</translation>
</message>
<message>
<source>Change the schedule</source>
<translation>스케줄 변경</translation>
</message>
<message>
<source>Change the sizes between %1 and %2.</source>
<translation>%1와 %2 사이의 크기를 바꾸세요.</translation>
</message>
<message>
<source>Change the thread loops first, and stage after that.</source>
<translation>먼저 스레드 루프를 바꾼 다음 스테이징하세요.</translation>
</message>
<message>
<source>Change the tile's sizes.</source>
<translation>타일의 크기를 바꾸세요.</translation>
</message>
<message>
<source>Change the title</source>
<translation>제목 바꾸기</translation>
</message>
<message>
<source>Change the value or the type.</source>
<translation>값이나 타입을 바꾸세요.</translation>
</message>
<message>
<source>Chart</source>
<translation>차트</translation>
</message>
<message>
<source>Charts</source>
<translation>차트</translation>
</message>
<message>
<source>Check</source>
<translation>검사</translation>
</message>
<message>
<source>Check and time the program on a real computer.</source>
<translation>실제 컴퓨터에서 프로그램을 검사하고 시간을 잽니다.</translation>
</message>
<message>
<source>Check that %1 can hold every array.</source>
<translation>%1에 모든 배열이 들어가는지 확인하세요.</translation>
</message>
<message>
<source>Check that each call gets closer to a base case, or use smaller local arrays.</source>
<translation>호출할 때마다 종료 조건에 가까워지는지 확인하거나, 지역 배열의 크기를 줄이세요.</translation>
</message>
<message>
<source>Check that each call gets closer to a base case, or use smaller sizes.</source>
<translation>호출할 때마다 기저 사례(base case)에 가까워지는지 확인하거나 더 작은 크기를 사용하세요.</translation>
</message>
<message>
<source>Check that each iteration brings the loop closer to its end.</source>
<translation>반복할 때마다 루프가 종료 조건에 가까워지는지 확인하세요.</translation>
</message>
<message>
<source>Check that its condition becomes false for every thread, or use smaller sizes.</source>
<translation>모든 스레드에서 조건이 거짓이 되는지 확인하거나 더 작은 크기를 사용하세요.</translation>
</message>
<message>
<source>Check that the disk is not full.</source>
<translation>디스크가 가득 차지 않았는지 확인하세요.</translation>
</message>
<message>
<source>Check that this is not an endless loop, or use smaller sizes.</source>
<translation>무한 루프가 아닌지 확인하거나 더 작은 크기를 사용하세요.</translation>
</message>
<message>
<source>Check the braces above it.</source>
<translation>위쪽의 중괄호를 확인하세요.</translation>
</message>
<message>
<source>Check the brackets and quotes, put text that holds a colon in quotes, and indent every line under %1 at least as far as the first.</source>
<translation>괄호와 따옴표를 확인하고, 콜론이 든 텍스트는 따옴표로 감싸고, %1 아래의 모든 줄은 첫 줄 이상으로 들여 쓰세요.</translation>
</message>
<message>
<source>Check the condition, and the sizes and inputs that it depends on.</source>
<translation>조건과, 그 조건에 영향을 주는 크기와 입력을 확인하세요.</translation>
</message>
<message>
<source>Check the connection, and that %1 is on the path there.</source>
<translation>연결을 확인하고, 그곳의 경로에 %1이 있는지 확인하세요.</translation>
</message>
<message>
<source>Check the loop's braces, or write the value that you mean.</source>
<translation>루프의 중괄호를 확인하거나 의도한 값을 직접 쓰세요.</translation>
</message>
<message>
<source>Check the sizes in it.</source>
<translation>여기에 쓰인 크기를 확인하세요.</translation>
</message>
<message>
<source>Check the spelling, and that the file does not define the name itself.</source>
<translation>철자가 맞는지, 파일이 그 이름을 직접 정의하지는 않는지 확인하세요.</translation>
</message>
<message>
<source>Checking the kernels</source>
<translation>커널 검사 중</translation>
</message>
<message>
<source>Checking the kernel…</source>
<translation>커널을 검사하는 중…</translation>
</message>
<message>
<source>Checksum of %1</source>
<translation>%1의 체크섬</translation>
</message>
<message>
<source>Choose a CPU or a GPU as the machine.</source>
<translation>머신으로 CPU나 GPU를 선택하세요.</translation>
</message>
<message>
<source>Choose a CPU, as with %1.</source>
<translation>%1처럼 CPU를 고르세요.</translation>
</message>
<message>
<source>Choose a GPU as the machine.</source>
<translation>머신으로 GPU를 선택하세요.</translation>
</message>
<message>
<source>Choose a loop other than %1, give each a partial result of its own (a parallel reduction), or make the update atomic.</source>
<translation>%1이 아닌 루프를 고르거나, 각자 부분 결과를 갖게 하거나(병렬 리덕션), 갱신을 원자적으로 만드세요.</translation>
</message>
<message>
<source>Choose a loop other than %1, give each a partial sum of its own (a parallel reduction), or make the addition atomic.</source>
<translation>%1이 아닌 루프를 고르거나, 각자 부분합을 갖게 하거나(병렬 리덕션), 덧셈을 원자적으로 만드세요.</translation>
</message>
<message>
<source>Choose a loop other than %1, or put %2 before the step to run it anyway.</source>
<translation>%1이 아닌 루프를 고르세요. 그래도 실행하려면 단계 앞에 %2을 붙이세요.</translation>
</message>
<message>
<source>Choose a loop that always runs all its iterations.</source>
<translation>언제나 모든 반복을 실행하는 루프를 선택하세요.</translation>
</message>
<message>
<source>Choose a name that ends in %1.</source>
<translation>%1으로 끝나는 이름을 고르세요.</translation>
</message>
<message>
<source>Choose a plain counted loop.</source>
<translation>반복 횟수가 정해진 단순한 루프를 선택하세요.</translation>
</message>
<message>
<source>Choose a preset, such as %1.</source>
<translation>%1 같은 프리셋을 고르세요.</translation>
</message>
<message>
<source>Choose a size that divides the arrays, or shorten the last tile with %1.</source>
<translation>배열의 크기를 나누어떨어지게 하는 값을 고르거나, %1로 마지막 타일을 줄이세요.</translation>
</message>
<message>
<source>Choose a value from %1 to %2.</source>
<translation>%1부터 %2까지의 값을 고르세요.</translation>
</message>
<message>
<source>Choose an address further on.</source>
<translation>더 뒤쪽 주소를 고르세요.</translation>
</message>
<message>
<source>Choose another dataflow.</source>
<translation>다른 데이터플로를 고르세요.</translation>
</message>
<message>
<source>Choose another name for the output.</source>
<translation>출력 파일의 이름을 다르게 지정하세요.</translation>
</message>
<message>
<source>Choose another place.</source>
<translation>다른 위치를 고르세요.</translation>
</message>
<message>
<source>Choose another; %1 lets you name both of its loops.</source>
<translation>다른 이름을 고르세요. %1을 쓰면 두 루프의 이름을 모두 정할 수 있습니다.</translation>
</message>
<message>
<source>Choose from %1.</source>
<translation>%1 중에서 고르세요.</translation>
</message>
<message>
<source>Choose one with %1, or write %2 in a machine file.</source>
<translation>%1으로 하나를 고르거나 머신 파일에 %2을 쓰세요.</translation>
</message>
<message>
<source>Choose or export chart %1</source>
<translation>차트 %1 선택 또는 내보내기</translation>
</message>
<message>
<source>Choose other loops, or other values for the rest.</source>
<translation>다른 루프를 고르거나 나머지 루프의 값을 바꾸세요.</translation>
</message>
<message>
<source>Choose other random inputs.</source>
<translation>다른 무작위 입력을 고릅니다.</translation>
</message>
<message>
<source>Choose two different parameters.</source>
<translation>서로 다른 매개변수 두 개를 고르세요.</translation>
</message>
<message>
<source>Clear tile</source>
<translation>타일 비우기</translation>
</message>
<message>
<source>Click a cell for another layer or dataflow.</source>
<translation>칸을 클릭하면 다른 레이어나 데이터플로를 봅니다.</translation>
</message>
<message>
<source>Click a point to load it.</source>
<translation>점을 클릭하면 그 값을 불러옵니다.</translation>
</message>
<message>
<source>Click an event to go to it.</source>
<translation>항목을 클릭하면 그 순간으로 갑니다.</translation>
</message>
<message>
<source>Click to find an owner</source>
<translation>클릭해서 담당 스레드 찾기</translation>
</message>
<message>
<source>Click to switch this step off</source>
<translation>클릭하면 이 단계를 끕니다</translation>
</message>
<message>
<source>Click to switch this step on</source>
<translation>클릭하면 이 단계를 켭니다</translation>
</message>
<message>
<source>Climb</source>
<translation>계단 오르기</translation>
</message>
<message>
<source>Climbing…</source>
<translation>오르는 중…</translation>
</message>
<message>
<source>Clock, GHz</source>
<translation>클록(GHz)</translation>
</message>
<message>
<source>Close</source>
<translation>닫기</translation>
</message>
<message>
<source>Close it with %1.</source>
<translation>%1으로 닫으세요.</translation>
</message>
<message>
<source>Close other programs, or make the window smaller.</source>
<translation>다른 프로그램을 닫거나 창을 더 작게 만드세요.</translation>
</message>
<message>
<source>Close-up of the first</source>
<translation>첫 오류 주변 확대</translation>
</message>
<message>
<source>Code</source>
<translation>코드</translation>
</message>
<message>
<source>Compare</source>
<translation>비교</translation>
</message>
<message>
<source>Compare double, float, half and bytes: speed, size and error.</source>
<translation>double, float, half, 바이트의 속도, 크기, 오차를 비교합니다.</translation>
</message>
<message>
<source>Compare it with one of the examples.</source>
<translation>예제와 비교해 보세요.</translation>
</message>
<message>
<source>Compare the results with those of this file's program.</source>
<translation>결과를 이 파일에 있는 프로그램의 결과와 비교합니다.</translation>
</message>
<message>
<source>Compare types</source>
<translation>자료형 비교</translation>
</message>
<message>
<source>Compare versions, and search for a faster one.</source>
<translation>버전을 비교하고 더 빠른 버전을 찾습니다.</translation>
</message>
<message>
<source>Compare with %1.</source>
<translation>비교하려면 %1을 쓰세요.</translation>
</message>
<message>
<source>Comparing the results…</source>
<translation>결과를 비교하는 중…</translation>
</message>
<message>
<source>Compile</source>
<translation>컴파일</translation>
</message>
<message>
<source>Compile the nest, check its results and time it, at the real scale.</source>
<translation>루프를 실제 규모로 컴파일하고, 결과를 검사하고, 시간을 잽니다.</translation>
</message>
<message>
<source>Compiles this nest at its real size, checks it and times it (Ctrl+R)</source>
<translation>이 루프를 실제 크기로 컴파일하고, 검사하고, 시간을 잽니다(Ctrl+R)</translation>
</message>
<message>
<source>Compiling</source>
<translation>컴파일 중</translation>
</message>
<message>
<source>Compute</source>
<translation>계산</translation>
</message>
<message>
<source>Compute %1</source>
<translation>%1 계산</translation>
</message>
<message>
<source>Computer</source>
<translation>컴퓨터</translation>
</message>
<message>
<source>Computes an array's rows just before a loop first reads them, in a sliding window.</source>
<translation>루프가 처음 읽기 직전에 배열의 행을 슬라이딩 윈도에 계산합니다.</translation>
</message>
<message>
<source>Computes many Fourier transforms with the textbook's radix-2 algorithm, and with NVIDIA's library.</source>
<translation>교과서의 기수 2 알고리즘과 NVIDIA의 라이브러리로 많은 푸리에 변환을 계산합니다.</translation>
</message>
<message>
<source>Computes, in each iteration of a loop, the part of an array that it reads.</source>
<translation>루프의 반복마다 그 반복이 읽는 배열 부분을 계산합니다.</translation>
</message>
<message>
<source>Constant memory</source>
<translation>상수 메모리</translation>
</message>
<message>
<source>Contents</source>
<translation>목차</translation>
</message>
<message>
<source>Continue: %1</source>
<translation>이어서 하기: %1</translation>
</message>
<message>
<source>Copies</source>
<translation>복사</translation>
</message>
<message>
<source>Copies between cards</source>
<translation>카드 사이의 복사</translation>
</message>
<message>
<source>Copies between the host and each card, and between each pair of cards: directly where they have peer access, and else through the host.</source>
<translation>호스트와 각 카드 사이, 그리고 카드끼리 복사합니다. 피어 접근이 되면 직접, 아니면 호스트를 거칩니다.</translation>
</message>
<message>
<source>Copies blocks of many sizes to the card and back. The card can only fetch from pinned memory, so ordinary, pageable memory costs the driver one more copy.</source>
<translation>여러 크기의 데이터를 카드로 보냈다가 되받습니다. 카드는 고정 메모리에서만 가져올 수 있으므로, 보통의 페이징 가능 메모리는 드라이버가 한 번 더 복사해야 합니다.</translation>
</message>
<message>
<source>Copies of the level inside this one, or of the multiplier.</source>
<translation>바로 안쪽 계층 또는 곱셈기의 복제본 수입니다.</translation>
</message>
<message>
<source>Copy</source>
<translation>복사</translation>
</message>
<message>
<source>Copy as picture</source>
<translation>그림으로 복사</translation>
</message>
<message>
<source>Copy back</source>
<translation>호스트로 복사</translation>
</message>
<message>
<source>Copy in</source>
<translation>카드로 복사</translation>
</message>
<message>
<source>Copy its kernel into a file of its own.</source>
<translation>커널만 별도의 파일로 복사하세요.</translation>
</message>
<message>
<source>Copy the nest as C</source>
<translation>중첩 루프를 C로 복사</translation>
</message>
<message>
<source>Copy the schedule into it yourself.</source>
<translation>스케줄을 직접 파일에 복사하세요.</translation>
</message>
<message>
<source>Copy the whole array.</source>
<translation>배열 전체를 복사하세요.</translation>
</message>
<message>
<source>Copy with a loop that starts at the end which the elements move towards.</source>
<translation>원소가 옮겨 가는 쪽 끝에서 시작하는 루프로 복사하세요.</translation>
</message>
<message>
<source>Core</source>
<translation>코어</translation>
</message>
<message>
<source>Core %1</source>
<translation>코어 %1</translation>
</message>
<message>
<source>Core %1 first writes its dirty copy back to %2.</source>
<translation>코어 %1이 먼저 더티 사본을 %2에 되씁니다.</translation>
</message>
<message>
<source>Core %1 writes %2.</source>
<translation>코어 %1이 %2에 씁니다.</translation>
</message>
<message>
<source>Core %1 · %2</source>
<translation>코어 %1 · %2</translation>
</message>
<message>
<source>Core %1: %2</source>
<translation>코어 %1: %2</translation>
</message>
<message>
<source>Cores</source>
<translation>코어 수</translation>
</message>
<message>
<source>Corner of the tile of %1</source>
<translation>%1 타일의 모서리</translation>
</message>
<message>
<source>Correct the subscript, or make the array larger.</source>
<translation>첨자를 고치거나 배열을 더 크게 만드세요.</translation>
</message>
<message>
<source>Correct, at %1</source>
<translation>결과 일치, %1</translation>
</message>
<message>
<source>Correct, in %1</source>
<translation>결과 일치, %1 걸림</translation>
</message>
<message>
<source>Correct, in the emulator</source>
<translation>에뮬레이터에서 정확함</translation>
</message>
<message>
<source>Count all at the current sizes and machine</source>
<translation>모두 현재 크기와 머신으로 계산</translation>
</message>
<message>
<source>Count exactly</source>
<translation>정확히 세기</translation>
</message>
<message>
<source>Count the data that moves on the machine.</source>
<translation>머신에서 이동하는 데이터를 셉니다.</translation>
</message>
<message>
<source>Counted at %1, on %2:</source>
<translation>%2에서 %1 조건으로 계산:</translation>
</message>
<message>
<source>Counted from the code: the first iteration of %1 touches %2 of global memory (sectors of %3).</source>
<translation>코드에서 계산: %1의 첫 반복은 전역 메모리 %2에 접근합니다(섹터 수: %3).</translation>
</message>
<message>
<source>Counted from the code: the working set of one iteration of %1 is %2 (cache lines of %3).</source>
<translation>코드에서 계산: %1의 한 반복의 작업 집합은 %2입니다(캐시 라인 수: %3).</translation>
</message>
<message>
<source>Counters</source>
<translation>카운터</translation>
</message>
<message>
<source>Counting exactly</source>
<translation>정확히 세는 중</translation>
</message>
<message>
<source>Counting it took over %1 seconds.</source>
<translation>세는 데 %1초가 넘게 걸렸습니다.</translation>
</message>
<message>
<source>Counting…</source>
<translation>세는 중…</translation>
</message>
<message>
<source>Ctrl+/ switches the step that has the cursor.</source>
<translation>Ctrl+/ 키는 커서가 있는 단계를 켜거나 끕니다.</translation>
</message>
<message>
<source>Current version</source>
<translation>현재 버전</translation>
</message>
<message>
<source>Cut</source>
<translation>잘라내기</translation>
</message>
<message>
<source>Cuts a buffer's dimension into panels, and stores one panel after another.</source>
<translation>버퍼의 한 차원을 패널로 나누어 패널을 차례로 저장합니다.</translation>
</message>
<message>
<source>Cuts a loop into tiles.</source>
<translation>루프를 타일로 나눕니다.</translation>
</message>
<message>
<source>Cuts loops into tiles, and runs tile after tile.</source>
<translation>루프들을 타일로 나누고 타일을 차례로 실행합니다.</translation>
</message>
<message>
<source>DRAM</source>
<translation>DRAM</translation>
</message>
<message>
<source>DRAM bytes a cycle</source>
<translation>DRAM 사이클당 바이트</translation>
</message>
<message>
<source>DRAM latency, cycles</source>
<translation>DRAM 지연(사이클)</translation>
</message>
<message>
<source>DRAM traffic</source>
<translation>DRAM 트래픽</translation>
</message>
<message>
<source>DRAM traffic in bytes</source>
<translation>DRAM 트래픽(바이트)</translation>
</message>
<message>
<source>Data decides these accesses, and they are not known this far into the run.</source>
<translation>이 접근은 데이터에 따라 정해지며, 실행의 이 지점에서는 알 수 없습니다.</translation>
</message>
<message>
<source>Data decides this nest's accesses, so it can be watched only up to %1 accesses and %2 of arrays.</source>
<translation>데이터가 이 루프의 접근을 정하므로, 접근 %1번과 배열 %2까지만 관찰할 수 있습니다.</translation>
</message>
<message>
<source>Data decides this, and the run on real values stops before here, so it is a guess.</source>
<translation>데이터가 정하는 부분인데 실제 값으로 하는 실행이 그 전에 멈추므로, 이것은 추측입니다.</translation>
</message>
<message>
<source>Data moving through the accelerator</source>
<translation>가속기 안에서 이동하는 데이터</translation>
</message>
<message>
<source>Data moving through the caches</source>
<translation>캐시 사이를 이동하는 데이터</translation>
</message>
<message>
<source>Data picks the elements of %1, and this step needs subscripts that the loops decide.</source>
<translation>데이터가 %1의 원소를 고르는데, 이 단계에는 루프가 정하는 첨자가 필요합니다.</translation>
</message>
<message>
<source>Data picks the rows of %1, so none can be proved to be free.</source>
<translation>데이터가 %1의 행을 고르므로, 어느 행도 비어 있음을 증명할 수 없습니다.</translation>
</message>
<message>
<source>Data race</source>
<translation>데이터 경쟁</translation>
</message>
<message>
<source>Dataflow</source>
<translation>데이터플로</translation>
</message>
<message>
<source>Dataflows</source>
<translation>데이터플로</translation>
</message>
<message>
<source>Declare a second array for this reference.</source>
<translation>이 참조를 위한 배열을 하나 더 선언하세요.</translation>
</message>
<message>
<source>Declare it %1.</source>
<translation>%1으로 선언하세요.</translation>
</message>
<message>
<source>Declare it as %1.</source>
<translation>%1처럼 선언하세요.</translation>
</message>
<message>
<source>Declare it as an array of one element, or as %1.</source>
<translation>원소가 하나인 배열이나 %1로 선언하세요.</translation>
</message>
<message>
<source>Declare it inside the kernel.</source>
<translation>커널 안에 선언하세요.</translation>
</message>
<message>
<source>Declare it once, before its first use.</source>
<translation>처음 쓰기 전에 한 번만 선언하세요.</translation>
</message>
<message>
<source>Declare it outside all functions.</source>
<translation>모든 함수의 바깥에 선언하세요.</translation>
</message>
<message>
<source>Declare its arrays after it, and call it.</source>
<translation>함수 뒤에 배열을 선언하고 함수를 호출하세요.</translation>
</message>
<message>
<source>Declare its variables as %1.</source>
<translation>이 식의 변수를 %1으로 선언하세요.</translation>
</message>
<message>
<source>Declare the object first, and then set its fields one by one.</source>
<translation>객체를 먼저 선언한 다음 필드를 하나씩 대입하세요.</translation>
</message>
<message>
<source>Declare the values as %1, or cast them.</source>
<translation>값을 %1으로 선언하거나 형 변환하세요.</translation>
</message>
<message>
<source>Define it first, as in %1.</source>
<translation>%1처럼 먼저 정의하세요.</translation>
</message>
<message>
<source>Define it in this file, or in exactly one source file in the same folder.</source>
<translation>이 파일이나 같은 폴더의 소스 파일 하나에만 정의하세요.</translation>
</message>
<message>
<source>Define its type first, and give each array a size.</source>
<translation>타입을 먼저 정의하고, 배열마다 크기를 적으세요.</translation>
</message>
<message>
<source>Delete</source>
<translation>삭제</translation>
</message>
<message>
<source>Delete %1</source>
<translation>%1 삭제</translation>
</message>
<message>
<source>Delete it, and the other one.</source>
<translation>이 줄과 그 짝을 지우세요.</translation>
</message>
<message>
<source>Delete one that you no longer need.</source>
<translation>더 이상 필요 없는 버전을 지우세요.</translation>
</message>
<message>
<source>Delete some versions, or shorten the program.</source>
<translation>버전을 몇 개 지우거나 프로그램을 줄이세요.</translation>
</message>
<message>
<source>Delete the %1, or move the text after it into a file of its own.</source>
<translation>%1 표시를 지우거나, 그 뒤의 내용을 별도의 파일로 옮기세요.</translation>
</message>
<message>
<source>Dependences</source>
<translation>의존성</translation>
</message>
<message>
<source>Dependences and threads</source>
<translation>의존성과 스레드</translation>
</message>
<message>
<source>Dependences may still run along %1: pick it to see them.</source>
<translation>%1 방향으로는 의존성이 있을 수 있습니다. 그 루프를 골라 확인하세요.</translation>
</message>
<message>
<source>Dependent instructions</source>
<translation>의존하는 명령어</translation>
</message>
<message>
<source>Did you mean %1, as in %2?</source>
<translation>%1을 쓰려던 것인가요? 예: %2</translation>
</message>
<message>
<source>Did you mean %1?</source>
<translation>%1을 쓰려던 것인가요?</translation>
</message>
<message>
<source>Did you mean %1? There are %2.</source>
<translation>%1을 쓰려던 것인가요? 지금 있는 것은 %2입니다.</translation>
</message>
<message>
<source>Did you mean the example %1?</source>
<translation>예제 %1을 찾으셨나요?</translation>
</message>
<message>
<source>Dimension %1 is named twice.</source>
<translation>차원 %1을 두 번 지정했습니다.</translation>
</message>
<message>
<source>Direct</source>
<translation>직접 접근</translation>
</message>
<message>
<source>Distribute %1 first</source>
<translation>먼저 %1 분배</translation>
</message>
<message>
<source>Distribute the loops first</source>
<translation>먼저 루프 분배</translation>
</message>
<message>
<source>Divergence idles %1 of the lanes</source>
<translation>분기 발산으로 레인의 %1가 쉽니다</translation>
</message>
<message>
<source>Do not time OpenBLAS or cuBLAS.</source>
<translation>OpenBLAS나 cuBLAS의 시간은 재지 않습니다.</translation>
</message>
<message>
<source>Do that work in a function, and call it where the object ends.</source>
<translation>그 일을 함수로 만들고 객체의 수명이 끝나는 곳에서 호출하세요.</translation>
</message>
<message>
<source>Do the tiles fit?</source>
<translation>타일이 들어가나요?</translation>
</message>
<message>
<source>Do the tiles fit? %1</source>
<translation>타일이 들어가나요? %1</translation>
</message>
<message>
<source>Does the same additions as one chain, in which each waits for the last, and as several independent chains, which the core's pipelines can overlap.</source>
<translation>같은 덧셈을, 각 덧셈이 앞의 것을 기다리는 사슬 하나로도 하고, 코어의 파이프라인이 겹쳐 실행할 수 있는 독립된 사슬 여러 개로도 합니다.</translation>
</message>
<message>
<source>Double-buffer only an array whose next tile the loop does not write.</source>
<translation>루프가 다음 타일에 쓰지 않는 배열만 이중 버퍼링하세요.</translation>
</message>
<message>
<source>Double-buffered</source>
<translation>이중 버퍼링</translation>
</message>
<message>
<source>Drag a loop to reorder it, or onto a part of the machine.</source>
<translation>루프를 끌어 순서를 바꾸거나 머신의 한 부분에 놓으세요.</translation>
</message>
<message>
<source>Drag to change the columns' widths</source>
<translation>끌어서 열 너비를 바꿉니다</translation>
</message>
<message>
<source>Drag to resize the tile, or press T and then the arrow keys.</source>
<translation>끌어서 타일 크기를 바꾸거나, T를 누른 뒤 화살표 키를 쓰세요.</translation>
</message>
<message>
<source>Draw in the dark theme.</source>
<translation>어두운 테마로 그립니다.</translation>
</message>
<message>
<source>Draw other random data</source>
<translation>무작위 데이터 새로 뽑기</translation>
</message>
<message>
<source>Draws how the processors, their memories, and the GPUs and other devices are joined. Devices under one switch share its link.</source>
<translation>프로세서와 그 메모리, GPU와 그 밖의 장치가 어떻게 연결되어 있는지 그립니다. 한 스위치 아래의 장치들은 그 링크를 공유합니다.</translation>
</message>
<message>
<source>Drop it on a loop around it or inside it.</source>
<translation>바깥쪽이나 안쪽의 루프에 놓으세요.</translation>
</message>
<message>
<source>Drop it on another loop to reorder them, or on a part of the machine.</source>
<translation>다른 루프에 놓아 순서를 바꾸거나, 머신의 한 부분에 놓으세요.</translation>
</message>
<message>
<source>Each GPU thread keeps many sums in registers, and is fed from shared memory.</source>
<translation>각 GPU 스레드가 여러 합을 레지스터에 두고 공유 메모리에서 데이터를 받습니다.</translation>
</message>
<message>
<source>Each PE gets its own %1.</source>
<translation>PE마다 다른 %1을 받습니다.</translation>
</message>
<message>
<source>Each block has its own shared memory. This is that of block %1.</source>
<translation>블록마다 공유 메모리가 따로 있습니다. 이것은 블록 %1의 것입니다.</translation>
</message>
<message>
<source>Each channel has its own filter, which leaves little data to reuse.</source>
<translation>채널마다 필터가 따로 있어서 재사용할 데이터가 적습니다.</translation>
</message>
<message>
<source>Each chase ended where the same chase on the host does.</source>
<translation>모든 추적이 호스트에서 한 것과 같은 곳에서 끝났습니다.</translation>
</message>
<message>
<source>Each chunk of the data counts into bins of its own, so that threads do not race.</source>
<translation>데이터 조각마다 따로 빈도를 세어 스레드 간 경쟁 상태를 없앱니다.</translation>
</message>
<message>
<source>Each core has its own copy. This is that of core %1.</source>
<translation>코어마다 사본이 따로 있습니다. 이것은 코어 %1의 사본입니다.</translation>
</message>
<message>
<source>Each edit of the program will be compared with it.</source>
<translation>프로그램을 편집할 때마다 고정본과 비교합니다.</translation>
</message>
<message>
<source>Each has an equal share of the registers.</source>
<translation>각각 레지스터를 똑같이 나누어 가집니다.</translation>
</message>
<message>
<source>Each iteration computes only the rows of a temporary array that are new, and keeps the last few in a circular buffer. Nothing is computed twice, but the iterations must run in order.</source>
<translation>각 반복은 임시 배열에서 새로 필요한 행만 계산하고, 최근 몇 행을 원형 버퍼에 둡니다. 중복 계산은 없지만 반복을 순서대로 실행해야 합니다.</translation>
</message>
<message>
<source>Each iteration computes up to %1 elements in %2.</source>
<translation>반복마다 %2에 원소를 최대 %1개 계산합니다.</translation>
</message>
<message>
<source>Each iteration copies its tiles into place, and then works on the copies.</source>
<translation>각 반복은 타일을 버퍼에 복사한 뒤 그 사본으로 계산합니다.</translation>
</message>
<message>
<source>Each iteration of %1 gets its own %2, which stops being a result.</source>
<translation>%1의 반복마다 %2을 따로 가지며, 이것은 이제 결과가 아닙니다.</translation>
</message>
<message>
<source>Each iteration of %1 gets its own %2.</source>
<translation>%1의 반복마다 %2을 따로 가집니다.</translation>
</message>
<message>
<source>Each iteration of %1 takes its data from %2 (%3).</source>
<translation>%1의 각 반복은 %2(%3)에서 데이터를 받습니다.</translation>
</message>
<message>
<source>Each iteration of the loop first copies the elements that it needs into a small buffer, works on the buffer, and copies back what it has changed. The buffer may be in ordinary memory, in registers, in a GPU's shared memory, or in an accelerator's buffer.</source>
<translation>루프의 각 반복이 필요한 원소를 작은 버퍼에 복사하고, 버퍼에서 계산한 뒤, 바뀐 값을 다시 복사합니다. 버퍼는 일반 메모리, 레지스터, GPU의 공유 메모리, 가속기의 버퍼에 둘 수 있습니다.</translation>
</message>
<message>
<source>Each iteration of the loop runs on its own piece of hardware, and not one after another. On a GPU the loop's variable becomes the index of a block, a warp or a thread. On an accelerator it picks a row or a column of processing elements (PEs).</source>
<translation>루프의 반복들이 차례로 실행되지 않고 각자의 하드웨어에서 실행됩니다. GPU에서는 루프 변수가 블록, 워프 또는 스레드의 인덱스가 됩니다. 가속기에서는 처리 요소(PE)의 행이나 열을 고릅니다.</translation>
</message>
<message>
<source>Each lane is one thread, with its own %1 and its own variables.</source>
<translation>레인 하나가 스레드 하나이며, 각자 자신의 %1 값과 변수를 가집니다.</translation>
</message>
<message>
<source>Each matrix element is used once, so narrower types mean less to fetch.</source>
<translation>행렬 원소를 한 번씩만 쓰므로, 타입이 작을수록 읽어 올 양이 줄어듭니다.</translation>
</message>
<message>
<source>Each miss in %1 fetches a line of %2 bytes. The whole run has %3 misses and %4 prefetches, and writes %5 back.
The figure beside a stream is that array's misses so far.</source>
<translation>%1의 미스마다 %2바이트 라인을 하나 읽어 옵니다. 전체 실행의 미스는 %3, 프리페치는 %4, 되쓰기는 %5입니다.
흐름 옆의 수치는 그 배열의 지금까지의 미스입니다.</translation>
</message>
<message>
<source>Each picture is one simulated moment of that example's run.</source>
<translation>각 그림은 그 예제의 실행을 시뮬레이션한 한 순간입니다.</translation>
</message>
<message>
<source>Each processing element holds one weight while the inputs stream past.</source>
<translation>각 처리 요소(PE)가 가중치 하나를 유지하고 입력이 그 위를 지나갑니다.</translation>
</message>
<message>
<source>Each processing element slides one row of a filter along one row of the input.</source>
<translation>각 처리 요소(PE)가 필터의 한 행을 입력의 한 행을 따라 이동시킵니다.</translation>
</message>
<message>
<source>Each rank owns a band of a stencil's grid, and swaps its edge rows with its neighbours before every step. OpenMP's threads read those rows in place.</source>
<translation>각 랭크가 스텐실 격자의 띠 하나를 맡고, 매 단계 전에 가장자리 행을 이웃과 교환합니다. OpenMP 스레드는 그 행을 제자리에서 읽습니다.</translation>
</message>
<message>
<source>Each run of the inner loop is shifted further than the one before, so a rectangle of iterations becomes a parallelogram. The order does not change, but a later %1 or %2 that a dependence forbade may now be legal.</source>
<translation>안쪽 루프를 실행할 때마다 범위를 더 밀어서, 직사각형의 반복 공간이 평행사변형이 됩니다. 순서는 그대로지만, 의존성 때문에 불가능했던 %1이나 %2가 가능해질 수 있습니다.</translation>
</message>
<message>
<source>Each rung is the schedule up to there, compiled, checked and timed beside the library. An empty line in the schedule starts a rung, and a comment names it.</source>
<translation>각 계단은 거기까지의 스케줄을 컴파일하고, 검사하고, 라이브러리와 나란히 측정한 것입니다. 스케줄의 빈 줄에서 새 계단이 시작되고, 주석이 그 이름이 됩니다.</translation>
</message>
<message>
<source>Each runs whole blocks.</source>
<translation>각각 블록을 통째로 실행합니다.</translation>
</message>
<message>
<source>Each size must be at least 1. To round a division up, write %1.</source>
<translation>각 크기는 1 이상이어야 합니다. 나눗셈을 올림하려면 %1처럼 쓰세요.</translation>
</message>
<message>
<source>Each stored row gets a little longer. If a row's length is a power of two, a column's elements can all fall into the same few cache sets, or into one bank of shared memory. Padding spreads them out.</source>
<translation>저장되는 각 행을 조금 늘립니다. 행의 길이가 2의 거듭제곱이면 한 열의 원소들이 몇 개의 캐시 세트나 공유 메모리의 한 뱅크에 몰릴 수 있습니다. 패딩은 이를 분산시킵니다.</translation>
</message>
<message>
<source>Each thread keeps %1 in %2.</source>
<translation>스레드마다 %2에 %1을 보관합니다.</translation>
</message>
<message>
<source>Each thread keeps its own part of %1, but the threads that fill it are no longer those that use it.</source>
<translation>스레드마다 %1의 자기 몫을 보관하는데, 이제 채우는 스레드와 사용하는 스레드가 다릅니다.</translation>
</message>
<message>
<source>Each thread runs a share of the iterations, at the same time as the others. An outer loop is usually the best choice. The step is refused if one iteration writes an element that another one uses, since that would be a data race.</source>
<translation>각 스레드가 반복의 일부를 맡아 동시에 실행합니다. 보통 바깥 루프가 가장 좋습니다. 한 반복이 쓰는 원소를 다른 반복이 사용하면 데이터 경쟁(data race)이 되므로 거부됩니다.</translation>
</message>
<message>
<source>Each variant that you run leaves a point.</source>
<translation>변형을 실행할 때마다 점이 하나씩 남습니다.</translation>
</message>
<message>
<source>Earlier run %1</source>
<translation>이전 실행 %1</translation>
</message>
<message>
<source>Edit the program</source>
<translation>프로그램 편집</translation>
</message>
<message>
<source>Edit the reference</source>
<translation>기준 프로그램 편집</translation>
</message>
<message>
<source>Edit the schedule</source>
<translation>스케줄 편집</translation>
</message>
<message>
<source>Edit this machine</source>
<translation>이 머신 편집</translation>
</message>
<message>
<source>Edited</source>
<translation>수정본</translation>
</message>
<message>
<source>Element</source>
<translation>원소</translation>
</message>
<message>
<source>Embed the image in the SVG as a PNG or a JPEG, and write styles as attributes.</source>
<translation>이미지는 PNG나 JPEG로 SVG 안에 포함하고, 스타일은 속성으로 쓰세요.</translation>
</message>
<message>
<source>Emulated</source>
<translation>에뮬레이션</translation>
</message>
<message>
<source>Emulating</source>
<translation>에뮬레이션 중</translation>
</message>
<message>
<source>Emulating was stopped at the time limit of %1 s.</source>
<translation>시간 제한 %1초에 도달하여 에뮬레이션을 중단했습니다.</translation>
</message>
<message>
<source>End the name with %1 or %2.</source>
<translation>이름을 %1 또는 %2으로 끝내세요.</translation>
</message>
<message>
<source>End the name with %1.</source>
<translation>이름을 %1으로 끝내세요.</translation>
</message>
<message>
<source>Energy by dataflow</source>
<translation>데이터플로별 에너지</translation>
</message>
<message>
<source>Energy by level and array</source>
<translation>계층과 배열별 에너지</translation>
</message>
<message>
<source>Energy, %1</source>
<translation>에너지(%1)</translation>
</message>
<message>
<source>Energy, pJ a word</source>
<translation>워드당 에너지(pJ)</translation>
</message>
<message>
<source>Energy: %1, of which %2 is arithmetic.</source>
<translation>에너지: %1, 그중 연산은 %2.</translation>
</message>
<message>
<source>Equidistant</source>
<translation>등간격</translation>
</message>
<message>
<source>Estimated</source>
<translation>추정</translation>
</message>
<message>
<source>Estimated time: %1 s, limited by %2.</source>
<translation>추정 시간: %1초, 병목은 %2.</translation>
</message>
<message>
<source>Estimated traffic: %1 to and from L2, %2 to and from DRAM.</source>
<translation>추정 트래픽: L2 %1, DRAM %2.</translation>
</message>
<message>
<source>Estimated: %1 lines; %2 holds %3</source>
<translation>추정: 라인 %1개, %2의 용량은 %3개</translation>
</message>
<message>
<source>Estimated: %1 statements, %2 accesses.</source>
<translation>추정: 문장 %1번, 접근 %2번.</translation>
</message>
<message>
<source>Estimated: %1 statements, %2 sectors, %3 wavefronts.</source>
<translation>추정: 문장 %1번, 섹터 %2개, 웨이브프런트 %3개.</translation>
</message>
<message>
<source>Estimated: the working set of one iteration of %1 is roughly %2 (cache lines of %3). The exact size depends on the data, or is too large to count.</source>
<translation>추정: %1의 한 반복의 작업 집합은 약 %2입니다(캐시 라인 수: %3). 정확한 크기는 데이터에 따라 다르거나 너무 커서 셀 수 없습니다.</translation>
</message>
<message>
<source>Events of the element</source>
<translation>원소에 일어난 일</translation>
</message>
<message>
<source>Every block of both kernels ran.</source>
<translation>두 커널의 모든 블록이 실행되었습니다.</translation>
</message>
<message>
<source>Every copy equals its original.</source>
<translation>모든 복사본이 원본과 같습니다.</translation>
</message>
<message>
<source>Every element came back with the right value.</source>
<translation>모든 원소가 올바른 값으로 돌아왔습니다.</translation>
</message>
<message>
<source>Every input is read only once, so tiling has nothing to reuse.</source>
<translation>입력을 한 번씩만 읽으므로 타일링으로 재사용할 것이 없습니다.</translation>
</message>
<message>
<source>Every kind of step</source>
<translation>모든 종류의 단계</translation>
</message>
<message>
<source>Every lane is busy</source>
<translation>모든 레인이 일합니다</translation>
</message>
<message>
<source>Every language has the same parts and figures.</source>
<translation>구성과 수치는 모든 언어에서 같아야 합니다.</translation>
</message>
<message>
<source>Every message was read, and with both fences none was stale.</source>
<translation>모든 메시지를 읽었고, 양쪽에 펜스가 있을 때는 낡은 것이 없었습니다.</translation>
</message>
<message>
<source>Every reference keeps a steady stride</source>
<translation>모든 참조의 스트라이드가 일정합니다</translation>
</message>
<message>
<source>Every run needs it. GCC brings its own; for Clang, install %1.</source>
<translation>모든 실행에 필요합니다. GCC에는 들어 있고, Clang에는 %1을 설치하세요.</translation>
</message>
<message>
<source>Every run needs one. Install %1, or name another in %2.</source>
<translation>모든 실행에 필요합니다. %1을 설치하거나 %2에 다른 컴파일러를 지정하세요.</translation>
</message>
<message>
<source>Every step is proved at the real size</source>
<translation>모든 단계가 실제 크기에서 증명되었습니다</translation>
</message>
<message>
<source>Every step is proved at the watched size</source>
<translation>모든 단계가 관찰 크기에서 증명되었습니다</translation>
</message>
<message>
<source>Every step, before and after</source>
<translation>모든 단계의 적용 전과 후</translation>
</message>
<message>
<source>Every thread was emulated on these inputs. None races, misses a barrier, leaves an array or reads unwritten shared memory.</source>
<translation>이 입력으로 모든 스레드를 에뮬레이션했습니다. 경쟁 상태, 배리어 누락, 배열 범위 초과, 초기화되지 않은 공유 메모리 읽기가 없습니다.</translation>
</message>
<message>
<source>Every tile fits</source>
<translation>모든 타일이 들어갑니다</translation>
</message>
<message>
<source>Every total is exact.</source>
<translation>모든 합계가 정확합니다.</translation>
</message>
<message>
<source>Exact</source>
<translation>정확</translation>
</message>
<message>
<source>Exactly one of the loops must add to the same element again and again.</source>
<translation>루프 중 정확히 하나가 같은 원소에 거듭 더해야 합니다.</translation>
</message>
<message>
<source>Examples</source>
<translation>예제</translation>
</message>
<message>
<source>Expected keys with values here, not %1.</source>
<translation>여기에는 %1이 아니라 키와 값이 와야 합니다.</translation>
</message>
<message>
<source>Experiment</source>
<translation>실험</translation>
</message>
<message>
<source>Experiments (*.tile)</source>
<translation>실험 (*.tile)</translation>
</message>
<message>
<source>Experiments, C files and traces (*.tile *.c *.cpp *.cc *.cxx *.cu *.h *.hpp *.cuh *.trace *.din);;All files (*)</source>
<translation>실험, C 파일, 트레이스 (*.tile *.c *.cpp *.cc *.cxx *.cu *.h *.hpp *.cuh *.trace *.din);;모든 파일 (*)</translation>
</message>
<message>
<source>Explore</source>
<translation>탐구</translation>
</message>
<message>
<source>Explore on my own</source>
<translation>혼자 탐구하기</translation>
</message>
<message>
<source>Export</source>
<translation>내보내기</translation>
</message>
<message>
<source>Export an animation</source>
<translation>애니메이션 내보내기</translation>
</message>
<message>
<source>Export as %1…</source>
<translation>%1 파일로 내보내기…</translation>
</message>
<message>
<source>Export every transfer as CSV…</source>
<translation>모든 전송을 CSV로 내보내기…</translation>
</message>
<message>
<source>Export it as a picture to see why.</source>
<translation>그림으로 내보내면 이유를 볼 수 있습니다.</translation>
</message>
<message>
<source>Export transfers</source>
<translation>전송 내보내기</translation>
</message>
<message>
<source>Exporting…</source>
<translation>내보내는 중…</translation>
</message>
<message>
<source>Export…</source>
<translation>내보내기…</translation>
</message>
<message>
<source>FIFO</source>
<translation>FIFO</translation>
</message>
<message>
<source>False sharing: core %1 wrote %2, on the same line.</source>
<translation>거짓 공유: 코어 %1이 같은 라인의 %2에 썼습니다.</translation>
</message>
<message>
<source>Fan-out along x</source>
<translation>x 방향 팬아웃</translation>
</message>
<message>
<source>Fan-out along y</source>
<translation>y 방향 팬아웃</translation>
</message>
<message>
<source>Fan-out of %1</source>
<translation>%1의 팬아웃</translation>
</message>
<message>
<source>Fetched lines are used almost whole</source>
<translation>가져온 라인을 거의 다 사용합니다</translation>
</message>
<message>
<source>Fetches lines before they are asked for.</source>
<translation>요청이 오기 전에 라인을 가져옵니다.</translation>
</message>
<message>
<source>Figures for each line</source>
<translation>줄별 수치</translation>
</message>
<message>
<source>File &gt; Recover unsaved work brings it back.</source>
<translation>파일 &gt; 저장하지 않은 작업 복구로 되살릴 수 있습니다.</translation>
</message>
<message>
<source>Fill and drain</source>
<translation>채우기와 비우기</translation>
</message>
<message>
<source>Fill it in, or remove the row.</source>
<translation>값을 채우거나 그 행을 지우세요.</translation>
</message>
<message>
<source>Fill the array with a loop.</source>
<translation>루프로 배열을 채우세요.</translation>
</message>
<message>
<source>Fill the arrays: random, sorted or ramp.</source>
<translation>배열을 채우는 방법입니다: random, sorted, ramp.</translation>
</message>
<message>
<source>Fill the buffer</source>
<translation>버퍼 채우기</translation>
</message>
<message>
<source>Fills a staged array's next tile while this one is in use.</source>
<translation>지금 타일을 쓰는 동안 스테이징한 배열의 다음 타일을 채웁니다.</translation>
</message>
<message>
<source>Fills an array with random numbers from two short kernels and from NVIDIA's library, and then estimates π with each.</source>
<translation>짧은 커널 두 개와 NVIDIA의 라이브러리로 배열을 난수로 채우고, 각각으로 π를 추정합니다.</translation>
</message>
<message>
<source>Fills the screen with the picture, for a projector (F5)</source>
<translation>프로젝터용으로 그림을 화면 가득 표시합니다 (F5)</translation>
</message>
<message>
<source>Find a schedule for each layer of a network.</source>
<translation>신경망의 레이어마다 스케줄을 찾습니다.</translation>
</message>
<message>
<source>Find the file…</source>
<translation>파일 찾기…</translation>
</message>
<message>
<source>Find the misses' causes even in a long run.</source>
<translation>긴 실행에서도 미스의 원인을 찾습니다.</translation>
</message>
<message>
<source>Finish</source>
<translation>마치기</translation>
</message>
<message>
<source>Finish the statement.</source>
<translation>문장을 마저 쓰세요.</translation>
</message>
<message>
<source>Finished</source>
<translation>완료</translation>
</message>
<message>
<source>First %1 it, and mark each of the two loops.</source>
<translation>먼저 %1을 적용하고 두 루프에 각각 표시하세요.</translation>
</message>
<message>
<source>First %1 the one that counts down.</source>
<translation>거꾸로 세는 루프에 먼저 %1을 적용하세요.</translation>
</message>
<message>
<source>First give that loop a copy of its own with %1.</source>
<translation>먼저 %1으로 그 루프를 따로 떼어 내세요.</translation>
</message>
<message>
<source>First moment</source>
<translation>첫 장면</translation>
</message>
<message>
<source>First parameter</source>
<translation>첫째 매개변수</translation>
</message>
<message>
<source>First steps</source>
<translation>시작하기</translation>
</message>
<message>
<source>First values</source>
<translation>첫째 값 목록</translation>
</message>
<message>
<source>Fixes an array's base address, or has a GPU read it as a constant or a texture.</source>
<translation>배열의 시작 주소를 고정하거나, GPU가 상수나 텍스처로 읽게 합니다.</translation>
</message>
<message>
<source>Fold a dimension whose subscripts the loops decide.</source>
<translation>루프가 첨자를 정하는 차원을 접으세요.</translation>
</message>
<message>
<source>Fold only an array that the program computes itself.</source>
<translation>프로그램이 직접 계산하는 배열만 접으세요.</translation>
</message>
<message>
<source>Following it through the run…</source>
<translation>실행을 따라 추적하는 중…</translation>
</message>
<message>
<source>Following the accesses</source>
<translation>접근을 추적하는 중</translation>
</message>
<message>
<source>Following the element</source>
<translation>원소를 추적하는 중</translation>
</message>
<message>
<source>For %1 the GPU never pays: at the largest size it takes %2 as long</source>
<translation>%1에서는 GPU가 이득이 없습니다. 가장 큰 크기에서도 %2 걸립니다</translation>
</message>
<message>
<source>For %1 the GPU pays from N = %2 on</source>
<translation>%1에서는 N = %2부터 GPU가 이득입니다</translation>
</message>
<message>
<source>For a power, write %1.</source>
<translation>거듭제곱은 %1처럼 쓰세요.</translation>
</message>
<message>
<source>For all cores together.</source>
<translation>모든 코어를 합한 값입니다.</translation>
</message>
<message>
<source>For counts: one of the lesson's experiments.</source>
<translation>counts에 씁니다. 수업의 실험 중 하나입니다.</translation>
</message>
<message>
<source>For grade: your own lessons, if the class did those.</source>
<translation>grade용: 직접 만든 수업을 채점할 때 그 폴더.</translation>
</message>
<message>
<source>For one moment, give %1.</source>
<translation>한 순간만 그리려면 %1을 지정하세요.</translation>
</message>
<message>
<source>For one read or one write.</source>
<translation>읽기나 쓰기 한 번에 드는 양입니다.</translation>
</message>
<message>
<source>For picture: as the presenter shows it.</source>
<translation>picture용: 발표 화면의 모습으로.</translation>
</message>
<message>
<source>For picture: one step. Without it, a file for each.</source>
<translation>picture용: 단계 하나. 없으면 단계마다 파일을 만듭니다.</translation>
</message>
<message>
<source>For picture: what the student answers.</source>
<translation>picture용: 학생의 답.</translation>
</message>
<message>
<source>For reference</source>
<translation>참고 자료</translation>
</message>
<message>
<source>For tensor cores, bind the outer loops to blocks first.</source>
<translation>텐서 코어를 쓰려면 먼저 바깥 루프를 블록에 바인딩하세요.</translation>
</message>
<message>
<source>For the probe that draws the topology, install %1.</source>
<translation>토폴로지를 그리는 프로브를 쓰려면 %1을 설치하세요.</translation>
</message>
<message>
<source>For the probes that pass messages, install %1 and %2.</source>
<translation>메시지를 주고받는 프로브를 쓰려면 %1과 %2을 설치하세요.</translation>
</message>
<message>
<source>Force it and watch</source>
<translation>강제하고 관찰</translation>
</message>
<message>
<source>Forget your answers in this lesson, and start it again?</source>
<translation>이 수업의 답을 지우고 처음부터 다시 시작할까요?</translation>
</message>
<message>
<source>Forward →</source>
<translation>앞으로 →</translation>
</message>
<message>
<source>Found by itself if left empty</source>
<translation>비워 두면 자동으로 찾습니다</translation>
</message>
<message>
<source>From here on, no barrier is added.</source>
<translation>이후로는 배리어를 추가하지 않습니다.</translation>
</message>
<message>
<source>From the outside in, the loops are %1.</source>
<translation>루프는 바깥부터 %1 순서입니다.</translation>
</message>
<message>
<source>Function</source>
<translation>함수</translation>
</message>
<message>
<source>Fuse from the outside in, starting with %1 and %2.</source>
<translation>%1과 %2부터, 바깥에서 안쪽으로 융합하세요.</translation>
</message>
<message>
<source>Fuse only neighbours, or move it in the program.</source>
<translation>이웃한 루프만 융합하거나, 프로그램에서 그것을 옮기세요.</translation>
</message>
<message>
<source>Fuse them first, then mark the fused loop.</source>
<translation>먼저 융합한 다음, 융합된 루프에 표시하세요.</translation>
</message>
<message>
<source>Fusing two passes shrinks the image between them to three rows.</source>
<translation>두 패스를 융합하면 중간 이미지가 세 행으로 줄어듭니다.</translation>
</message>
<message>
<source>Fusing two products and a softmax shrinks the scores to one row.</source>
<translation>두 행렬 곱과 소프트맥스를 융합하면 점수 행렬이 한 행으로 줄어듭니다.</translation>
</message>
<message>
<source>GB/s</source>
<translation>GB/s</translation>
</message>
<message>
<source>GFLOP/s</source>
<translation>GFLOP/s</translation>
</message>
<message>
<source>GPU</source>
<translation>GPU</translation>
</message>
<message>
<source>GPU  ·  %1</source>
<translation>GPU  ·  %1</translation>
</message>
<message>
<source>GPU %1</source>
<translation>GPU %1</translation>
</message>
<message>
<source>GPU with its copies</source>
<translation>GPU(복사 포함)</translation>
</message>
<message>
<source>GPU's kernel alone</source>
<translation>GPU 커널만</translation>
</message>
<message>
<source>Get the results from the interpreter: no compiler, no GPU and no time.</source>
<translation>인터프리터로 결과를 구합니다. 컴파일러와 GPU가 필요 없고, 시간은 측정하지 않습니다.</translation>
</message>
<message>
<source>Give %1 more words, or choose another dataflow.</source>
<translation>%1의 워드 수를 늘리거나 다른 데이터플로를 고르세요.</translation>
</message>
<message>
<source>Give both levels lines of %1 bytes.</source>
<translation>두 계층의 라인을 모두 %1바이트로 하세요.</translation>
</message>
<message>
<source>Give each a name of its own.</source>
<translation>서로 다른 이름을 붙이세요.</translation>
</message>
<message>
<source>Give each iteration its own %1</source>
<translation>반복마다 %1 따로 두기</translation>
</message>
<message>
<source>Give each member an array of its own, and keep subscripts in place of pointers.</source>
<translation>멤버마다 별도의 배열을 두고, 포인터 대신 첨자를 저장하세요.</translation>
</message>
<message>
<source>Give each thread its own element, or use an atomic such as %1. If one access must come first, put %2 between the two.</source>
<translation>스레드마다 다른 원소를 맡기거나 %1 같은 원자적 연산을 사용하세요. 한 접근이 먼저여야 한다면 두 접근 사이에 %2을(를) 넣으세요.</translation>
</message>
<message>
<source>Give it a level.</source>
<translation>계층을 추가하세요.</translation>
</message>
<message>
<source>Give it a subscript for each loop, as in %1.</source>
<translation>%1처럼 루프마다 첨자를 따로 두세요.</translation>
</message>
<message>
<source>Give it a whole type, and keep its bits with a mask, as in %1.</source>
<translation>일반 타입으로 선언하고, %1처럼 마스크로 필요한 비트만 남기세요.</translation>
</message>
<message>
<source>Give it constant bounds, and leave out steps such as %1.</source>
<translation>범위를 상수로 하고 %1 같은 단계는 빼세요.</translation>
</message>
<message>
<source>Give it one with %1, or under %2.</source>
<translation>%1으로 지정하거나 %2 아래에 쓰세요.</translation>
</message>
<message>
<source>Give it with %1.</source>
<translation>%1(으)로 값을 지정하세요.</translation>
</message>
<message>
<source>Give its size in bytes, as in %1.</source>
<translation>%1처럼 크기를 바이트 단위로 적으세요.</translation>
</message>
<message>
<source>Give one of its levels a %1.</source>
<translation>계층 하나에 %1을 지정하세요.</translation>
</message>
<message>
<source>Give one size for each loop, or one for all.</source>
<translation>크기를 루프마다 하나씩 주거나 모두에 하나만 주세요.</translation>
</message>
<message>
<source>Give others with %1.</source>
<translation>다른 값은 %1(으)로 지정하세요.</translation>
</message>
<message>
<source>Give the array a subscript for each loop, as in %1, or make the problem smaller.</source>
<translation>%1처럼 루프마다 첨자를 따로 두거나 문제를 줄이세요.</translation>
</message>
<message>
<source>Give the experiment a preset, such as %1.</source>
<translation>실험에 %1 같은 프리셋을 지정하세요.</translation>
</message>
<message>
<source>Give the input's size with its padding.</source>
<translation>패딩을 포함한 입력 크기를 쓰세요.</translation>
</message>
<message>
<source>Give the inputs and the results the same names in both.</source>
<translation>두 프로그램에서 입력과 결과에 같은 이름을 쓰세요.</translation>
</message>
<message>
<source>Give the prefetcher to a level that is not exclusive.</source>
<translation>프리페처는 배타적이지 않은 계층에 두세요.</translation>
</message>
<message>
<source>Give this loop a variable of its own.</source>
<translation>이 루프에는 다른 변수를 쓰세요.</translation>
</message>
<message>
<source>Gives each iteration its own copy of a scalar.</source>
<translation>반복마다 스칼라의 복사본을 따로 줍니다.</translation>
</message>
<message>
<source>Gives each iteration of a loop a sum of its own, and adds them up afterwards.</source>
<translation>루프의 반복마다 부분합을 따로 두고 나중에 합칩니다.</translation>
</message>
<message>
<source>Gives each statement or loop in a loop a copy of it.</source>
<translation>루프 안의 문장이나 루프마다 그 루프의 복사본을 줍니다.</translation>
</message>
<message>
<source>Global memory</source>
<translation>전역 메모리</translation>
</message>
<message>
<source>Global memory moves a whole sector of %1 bytes, and %2 of them are wanted.</source>
<translation>전역 메모리는 %1바이트 섹터를 통째로 옮기는데, 그중 %2바이트가 필요합니다.</translation>
</message>
<message>
<source>Glossary</source>
<translation>용어집</translation>
</message>
<message>
<source>Go to the start page</source>
<translation>시작 페이지로 가기</translation>
</message>
<message>
<source>Goals missed: %1.</source>
<translation>이루지 못한 목표: %1.</translation>
</message>
<message>
<source>Grading</source>
<translation>채점 중</translation>
</message>
<message>
<source>Grey bands: the level that holds one iteration's data</source>
<translation>회색 띠: 한 반복의 데이터가 들어가는 계층</translation>
</message>
<message>
<source>Grey bands: the level that supplies the loop's data</source>
<translation>회색 띠: 루프에 데이터를 공급하는 계층</translation>
</message>
<message>
<source>Grey bands: the memory that one iteration works on</source>
<translation>회색 띠: 한 반복이 사용하는 메모리</translation>
</message>
<message>
<source>Grid</source>
<translation>그리드</translation>
</message>
<message>
<source>Guard it with an %1.</source>
<translation>%1으로 보호하세요.</translation>
</message>
<message>
<source>Halving the misses takes a cache of %1</source>
<translation>미스를 절반으로 줄이려면 %1 캐시가 필요합니다</translation>
</message>
<message>
<source>Header folders</source>
<translation>헤더 폴더</translation>
</message>
<message>
<source>Here %1 times %2 is added to %3.</source>
<translation>여기서는 %1과 %2의 곱을 %3에 더합니다.</translation>
</message>
<message>
<source>Here **almost no access misses** %1.</source>
<translation>여기서는 %1에서 **미스가 거의 없습니다**.</translation>
</message>
<message>
<source>Here about **%1% of the accesses miss** %2, mostly in %3.</source>
<translation>여기서는 %2에서 **접근의 약 %1%가 미스**이며, 주로 %3에서 납니다.</translation>
</message>
<message>
<source>Here about **%1% of the accesses miss** %2.</source>
<translation>여기서는 %2에서 **접근의 약 %1%가 미스**입니다.</translation>
</message>
<message>
<source>Hidden until you have answered</source>
<translation>답을 하면 보입니다</translation>
</message>
<message>
<source>Hide</source>
<translation>숨기기</translation>
</message>
<message>
<source>Hide code</source>
<translation>코드 숨기기</translation>
</message>
<message>
<source>Hiding latency</source>
<translation>지연 시간 숨기기</translation>
</message>
<message>
<source>Hint</source>
<translation>힌트</translation>
</message>
<message>
<source>History of</source>
<translation>이력:</translation>
</message>
<message>
<source>History of an element</source>
<translation>원소의 이력</translation>
</message>
<message>
<source>Hit or miss</source>
<translation>히트/미스</translation>
</message>
<message>
<source>Hits: %1 · Misses: %2 · Evictions: %3 · Write-backs: %4</source>
<translation>히트: %1 · 미스: %2 · 내보내기: %3 · 되쓰기: %4</translation>
</message>
<message>
<source>Hold the speed against the measured ceilings.</source>
<translation>속도를 측정한 상한과 비교합니다.</translation>
</message>
<message>
<source>Host  ·  %1</source>
<translation>호스트  ·  %1</translation>
</message>
<message>
<source>Host memory</source>
<translation>호스트 메모리</translation>
</message>
<message>
<source>How fast can this nest go?</source>
<translation>이 루프는 얼마나 빨라질 수 있을까요?</translation>
</message>
<message>
<source>How fast is it really?</source>
<translation>실제로는 얼마나 빠를까요?</translation>
</message>
<message>
<source>How long a GIF lasts.</source>
<translation>GIF의 재생 시간입니다.</translation>
</message>
<message>
<source>How long to search</source>
<translation>탐색 시간</translation>
</message>
<message>
<source>How many of a warp's lanes run the line, on average. A triangle marks a line that leaves more than a quarter of them idle.</source>
<translation>워프에서 이 줄을 실행하는 레인의 평균 개수입니다. 레인의 4분의 1 넘게 쉬는 줄에는 삼각형이 표시됩니다.</translation>
</message>
<message>
<source>How many sectors of global memory a warp's request moves, on average. A triangle marks a line that moves more than its data needs.</source>
<translation>워프의 요청 하나가 옮기는 전역 메모리 섹터의 평균 개수입니다. 데이터에 필요한 것보다 많이 옮기는 줄에는 삼각형이 표시됩니다.</translation>
</message>
<message>
<source>How the cost grows with %1</source>
<translation>%1에 따라 비용이 늘어나는 모습</translation>
</message>
<message>
<source>Idle</source>
<translation>유휴</translation>
</message>
<message>
<source>If a step is forced, remove it. Otherwise try smaller buffers.</source>
<translation>강제한 단계가 있으면 지우세요. 없다면 버퍼를 줄여 보세요.</translation>
</message>
<message>
<source>If empty, a word holds one element of any type.</source>
<translation>비워 두면 자료형에 상관없이 워드 하나가 원소 하나를 담습니다.</translation>
</message>
<message>
<source>If it waits for another thread, as a lock does, it cannot be emulated: blocks run one after another, and threads that have left a loop wait for the others.</source>
<translation>락(lock)처럼 다른 스레드를 기다리는 루프라면 에뮬레이션할 수 없습니다. 블록은 하나씩 차례로 실행되고, 루프를 벗어난 스레드는 나머지 스레드를 기다리기 때문입니다.</translation>
</message>
<message>
<source>If only one member is used at a time, make it a struct.</source>
<translation>한 번에 한 멤버만 사용한다면 구조체로 바꾸세요.</translation>
</message>
<message>
<source>If the compiler names a limit, try smaller tiles.</source>
<translation>컴파일러가 한도를 언급한다면 타일을 줄여 보세요.</translation>
</message>
<message>
<source>If the lesson is about that, add %1.</source>
<translation>그것을 다루는 수업이라면 %1을 추가하세요.</translation>
</message>
<message>
<source>If the tile size does not divide the loop, the last tile is short, and the inner loop's length varies. This step gives it a constant length, which suits unrolling and SIMD. Stage the arrays first, so that the extra iterations touch only buffers.</source>
<translation>타일 크기가 루프 길이를 나누지 못하면 마지막 타일이 짧아져 안쪽 루프의 길이가 달라집니다. 이 단계는 그 길이를 상수로 만들어 펼치기와 SIMD에 알맞게 합니다. 남는 반복이 버퍼에만 접근하도록 먼저 배열을 스테이징하세요.</translation>
</message>
<message>
<source>If there is an NVIDIA card, install its driver.</source>
<translation>NVIDIA 카드가 있다면 드라이버를 설치하세요.</translation>
</message>
<message>
<source>Import a network</source>
<translation>신경망 가져오기</translation>
</message>
<message>
<source>Import…</source>
<translation>가져오기…</translation>
</message>
<message>
<source>Improve</source>
<translation>개선</translation>
</message>
<message>
<source>In %1 it is a coherence miss: another core's write took the line from there.</source>
<translation>%1에서는 일관성 미스입니다. 다른 코어의 쓰기가 그곳의 라인을 가져갔습니다.</translation>
</message>
<message>
<source>In %1 the words overflow by %2 pixels, and scroll.</source>
<translation>%1에서 글이 %2픽셀 넘쳐서 스크롤됩니다.</translation>
</message>
<message>
<source>In %1, but not in %2</source>
<translation>%2에는 안 되고 %1에는 들어갑니다</translation>
</message>
<message>
<source>In C, %1 takes an integer, so this drops the fraction.</source>
<translation>C에서 %1은 정수를 받으므로 소수 부분이 버려집니다.</translation>
</message>
<message>
<source>In YAML, %1 starts a second document, and this file may hold only one.</source>
<translation>YAML에서 %1 표시는 두 번째 문서의 시작을 뜻하는데, 이 파일에는 문서가 하나만 있어야 합니다.</translation>
</message>
<message>
<source>In a .tile file, write the launch in the program.</source>
<translation>.tile 파일에서는 런치를 프로그램 안에 작성하세요.</translation>
</message>
<message>
<source>In a run this long, only the element's own accesses are listed.</source>
<translation>이렇게 긴 실행에서는 이 원소 자체에 대한 접근만 나열합니다.</translation>
</message>
<message>
<source>In iteration %1, subscript %2 of %3 is %4, outside 0 to %5.</source>
<translation>반복 %1에서 %3의 %2번째 첨자가 %4인데, 0부터 %5까지의 범위를 벗어납니다.</translation>
</message>
<message>
<source>In iteration %1, this divides an integer by zero.</source>
<translation>반복 %1에서 정수를 0으로 나눕니다.</translation>
</message>
<message>
<source>In line %1, %2 reads %3.</source>
<translation>%1행에서 %2이(가) %3을(를) 읽습니다.</translation>
</message>
<message>
<source>In line %1, %2 updates %3 atomically.</source>
<translation>%1행에서 %2이(가) %3을(를) 원자적으로 갱신합니다.</translation>
</message>
<message>
<source>In line %1, %2 waits at %3, but %4 passes it by. On a GPU the block can hang or give wrong results.</source>
<translation>%1행에서 %2은(는) %3에서 기다리지만 %4은(는) 이를 거치지 않고 지나갑니다. GPU에서는 블록이 멈추거나 잘못된 결과가 나올 수 있습니다.</translation>
</message>
<message>
<source>In line %1, %2 writes %3.</source>
<translation>%1행에서 %2이(가) %3에 씁니다.</translation>
</message>
<message>
<source>In line %1, a shuffle takes a value from %2, which has no part in it, so the value is undefined. In line %3, %4 uses what was made of it.</source>
<translation>%1행의 셔플(shuffle)이 여기에 참여하지 않는 %2에서 값을 가져오므로 그 값은 정의되지 않습니다. %3행에서 %4이(가) 그 값으로 계산한 결과를 사용합니다.</translation>
</message>
<message>
<source>In the experiment %1: %2</source>
<translation>실험 %1: %2</translation>
</message>
<message>
<source>In this triangular nest, the rows of one elimination step are independent.</source>
<translation>이 삼각형 중첩 루프에서 한 소거 단계의 행들은 서로 독립입니다.</translation>
</message>
<message>
<source>In use</source>
<translation>사용 중</translation>
</message>
<message>
<source>Inclusion</source>
<translation>포함 정책</translation>
</message>
<message>
<source>Indent it as far as the first key, and delete any line of %1 above it. If the file starts with %2, put it before the closing brace.</source>
<translation>첫 번째 키와 같은 깊이로 들여 쓰고, 위에 %1 줄이 있으면 지우세요. 파일이 %2 기호로 시작한다면 이 내용을 닫는 중괄호 앞으로 옮기세요.</translation>
</message>
<message>
<source>Inline assembly cannot be converted.</source>
<translation>인라인 어셈블리는 변환할 수 없습니다.</translation>
</message>
<message>
<source>Input</source>
<translation>입력</translation>
</message>
<message>
<source>Input data that counts 1 to 7</source>
<translation>1부터 7까지 반복하는 입력 데이터</translation>
</message>
<message>
<source>Input-stationary</source>
<translation>입력 고정</translation>
</message>
<message>
<source>Inputs move right and sums move down, by one cell in each cycle.</source>
<translation>사이클마다 입력은 오른쪽으로, 합은 아래로 한 칸씩 이동합니다.</translation>
</message>
<message>
<source>Install NVRTC 12, for example with %1.</source>
<translation>NVRTC 12를 설치하세요. 예를 들어 %1 명령을 쓰면 됩니다.</translation>
</message>
<message>
<source>Install a newer CUDA toolkit.</source>
<translation>더 새로운 CUDA 툴킷을 설치하세요.</translation>
</message>
<message>
<source>Install a newer Tilescope.</source>
<translation>더 새로운 Tilescope를 설치하세요.</translation>
</message>
<message>
<source>Install gcc, or name another compiler in %1.</source>
<translation>gcc를 설치하거나 %1에 다른 컴파일러를 지정하세요.</translation>
</message>
<message>
<source>Install the CUDA toolkit, conda's %1 or pip's %2, or name a toolkit's folder in %3.</source>
<translation>CUDA 툴킷, conda의 %1, pip의 %2 중 하나를 설치하거나 %3에 툴킷의 폴더를 지정하세요.</translation>
</message>
<message>
<source>Install the same version on both computers.</source>
<translation>두 컴퓨터에 같은 버전을 설치하세요.</translation>
</message>
<message>
<source>Install version 12 of the CUDA toolkit, and name its folder in %1.</source>
<translation>CUDA 툴킷 12를 설치하고 %1에 그 폴더를 지정하세요.</translation>
</message>
<message>
<source>Invalidated in %1</source>
<translation>%1에서 무효화</translation>
</message>
<message>
<source>It builds the GPU's probes. Install the CUDA toolkit, or name its folder in %1.</source>
<translation>GPU 프로브를 빌드합니다. CUDA 툴킷을 설치하거나 %1에 그 폴더를 지정하세요.</translation>
</message>
<message>
<source>It comes back at %1 GB/s to pinned memory, and %2 to pageable</source>
<translation>돌아올 때 고정 메모리는 %1 GB/s, 페이징 가능 메모리는 %2입니다</translation>
</message>
<message>
<source>It comes from %1, in the tile %2.</source>
<translation>%1에서 타일 %2에 담겨 옵니다.</translation>
</message>
<message>
<source>It comes from %1.</source>
<translation>%1에서 옵니다.</translation>
</message>
<message>
<source>It compiles CUDA. %1</source>
<translation>CUDA를 컴파일합니다. %1</translation>
</message>
<message>
<source>It costs an instruction, and moves nothing.</source>
<translation>명령어 하나가 들 뿐, 아무것도 옮기지 않습니다.</translation>
</message>
<message>
<source>It covers blocks %1 to %2 of %3, in order, though a GPU runs many at once. The lanes show one request.</source>
<translation>블록 %3개 중 %1~%2번을 차례로 보여 주지만, GPU는 여러 블록을 동시에 실행합니다. 레인은 요청 하나입니다.</translation>
</message>
<message>
<source>It covers several launches. The lanes show one of their requests.</source>
<translation>여러 런치에 걸쳐 있습니다. 레인은 그 요청 중 하나를 보여 줍니다.</translation>
</message>
<message>
<source>It does not hold %1.</source>
<translation>여기에 없는 데이터: %1.</translation>
</message>
<message>
<source>It has the banks to itself.</source>
<translation>뱅크를 혼자 씁니다.</translation>
</message>
<message>
<source>It holds %1, and has written to it.</source>
<translation>%1의 사본이 있으며, 여기에 값을 썼습니다.</translation>
</message>
<message>
<source>It holds %1.</source>
<translation>%1을 보관하고 있습니다.</translation>
</message>
<message>
<source>It holds a clean copy of %1.</source>
<translation>%1의 수정되지 않은 사본이 있습니다.</translation>
</message>
<message>
<source>It is a real program, which takes a few seconds to build and run.</source>
<translation>실제 프로그램이어서 빌드하고 실행하는 데 몇 초 걸립니다.</translation>
</message>
<message>
<source>It is copied from %1.</source>
<translation>%1에서 복사됩니다.</translation>
</message>
<message>
<source>It is copied to %1.</source>
<translation>%1로 복사됩니다.</translation>
</message>
<message>
<source>It is dirty, and is written back.</source>
<translation>더티 라인이므로 되씁니다.</translation>
</message>
<message>
<source>It is fetched after the access to %1.</source>
<translation>%1에 접근한 뒤에 읽어 옵니다.</translation>
</message>
<message>
<source>It is forced, so the result may be wrong.</source>
<translation>강제한 단계이므로 결과가 틀릴 수 있습니다.</translation>
</message>
<message>
<source>It is free software under the GNU General Public License, version 3 or later, and comes with no warranty. This copy runs on Qt %1.</source>
<translation>GNU 일반 공중 사용 허가서 버전 3 이상을 따르는 자유 소프트웨어이며, 어떠한 보증도 없습니다. 현재 Qt %1에서 실행 중입니다.</translation>
</message>
<message>
<source>It is in block %1 of %2. The lanes show one of its requests.</source>
<translation>블록 %2개 중 %1번에 있습니다. 레인은 그 요청 중 하나를 보여 줍니다.</translation>
</message>
<message>
<source>It is kept by %1.</source>
<translation>%1에 보관됩니다.</translation>
</message>
<message>
<source>It is lane %1 of warp %2.</source>
<translation>워프 %2의 레인 %1입니다.</translation>
</message>
<message>
<source>It is loaded again whenever the file changes.</source>
<translation>파일이 변경될 때마다 다시 불러옵니다.</translation>
</message>
<message>
<source>It is not known to compute the same as %1. %2</source>
<translation>%1과 같은 계산을 하는지 알 수 없습니다. %2</translation>
</message>
<message>
<source>It is proved for all threads and all data that no kernel races, misses a barrier, leaves an array or reads unwritten shared memory.</source>
<translation>어느 커널에도 경쟁 상태, 배리어 누락, 배열 범위 초과, 초기화되지 않은 공유 메모리 읽기가 없음이 모든 스레드와 모든 데이터에 대해 증명되었습니다.</translation>
</message>
<message>
<source>It is set aside as %1.</source>
<translation>그 파일은 %1로 옮겨 두었습니다.</translation>
</message>
<message>
<source>It is used by %1.</source>
<translation>%1에서 사용됩니다.</translation>
</message>
<message>
<source>It lies among the neighbours that go to %1.</source>
<translation>%1로 가는 이웃 원소들 사이에 있습니다.</translation>
</message>
<message>
<source>It may be past a limit that the message names, or use C that is not valid C++.</source>
<translation>메시지에 나온 한도를 넘었거나, C++에서는 허용되지 않는 C 문법을 사용했을 수 있습니다.</translation>
</message>
<message>
<source>It must be at least %1.</source>
<translation>%1 이상이어야 합니다.</translation>
</message>
<message>
<source>It must be at most %1.</source>
<translation>%1 이하여야 합니다.</translation>
</message>
<message>
<source>It must be declared outside the loop, written and then read in each iteration, and not read afterwards.</source>
<translation>루프 밖에서 선언하고, 반복마다 쓴 다음에 읽고, 루프 뒤에서는 읽지 않아야 합니다.</translation>
</message>
<message>
<source>It needs a row for each layer, under the header %1 or %2.</source>
<translation>머리글 %1이나 %2 아래에 레이어마다 한 행이 있어야 합니다.</translation>
</message>
<message>
<source>It needs these: %1.</source>
<translation>필요한 열: %1.</translation>
</message>
<message>
<source>It runs at %1 GFLOP/s</source>
<translation>%1 GFLOP/s로 실행됩니다</translation>
</message>
<message>
<source>It runs several times, beside OpenBLAS or cuBLAS if one does the same job.</source>
<translation>여러 번 실행하며, 같은 일을 하는 OpenBLAS나 cuBLAS 함수가 있으면 함께 잽니다.</translation>
</message>
<message>
<source>It runs, and the result is wrong</source>
<translation>실행되지만 결과가 틀립니다</translation>
</message>
<message>
<source>It stands outside all loops.</source>
<translation>이 문장은 모든 루프 바깥에 있습니다.</translation>
</message>
<message>
<source>It takes %1 ms</source>
<translation>%1 ms가 걸립니다</translation>
</message>
<message>
<source>It takes %1 wavefronts only because each lane wants %2 bytes.</source>
<translation>웨이브프런트가 %1개 드는 것은 레인마다 %2바이트를 원하기 때문일 뿐입니다.</translation>
</message>
<message>
<source>It takes a %1, which is not supported. Use %2.</source>
<translation>이 함수는 지원하지 않는 %1을 받습니다. %2을 쓰세요.</translation>
</message>
<message>
<source>It was kept by %1.</source>
<translation>%1에 보관되어 있었습니다.</translation>
</message>
<message>
<source>Iteration</source>
<translation>반복</translation>
</message>
<message>
<source>Iteration space</source>
<translation>반복 공간</translation>
</message>
<message>
<source>Iterations</source>
<translation>반복</translation>
</message>
<message>
<source>Its axes are %1.</source>
<translation>있는 축은 %1입니다.</translation>
</message>
<message>
<source>Its copy of %1 is invalid: another core wrote to that line.</source>
<translation>다른 코어가 그 라인에 썼으므로 %1의 사본은 무효입니다.</translation>
</message>
<message>
<source>Its fields are %1.</source>
<translation>있는 필드는 %1입니다.</translation>
</message>
<message>
<source>Its kernels are %1.</source>
<translation>이 파일의 커널은 %1입니다.</translation>
</message>
<message>
<source>Its line left in access %1, but a fully associative LRU cache would have it.</source>
<translation>이 라인은 %1번 접근에서 나갔지만, 완전 연관 LRU 캐시였다면 남아 있었습니다.</translation>
</message>
<message>
<source>Its line left in access %1.</source>
<translation>이 라인은 %1번 접근에서 나갔습니다.</translation>
</message>
<message>
<source>Its line was last used in access %1.</source>
<translation>이 라인은 %1번 접근에서 마지막으로 쓰였습니다.</translation>
</message>
<message>
<source>Its line was not used in the last %1 accesses.</source>
<translation>최근 %1번의 접근 동안 이 라인은 쓰이지 않았습니다.</translation>
</message>
<message>
<source>Its line was prefetched in access %1.</source>
<translation>이 라인은 %1번 접근에서 프리페치되었습니다.</translation>
</message>
<message>
<source>Its line will give %1 hits while it is in %2.</source>
<translation>이 라인은 %2에 있는 동안 %1번 히트합니다.</translation>
</message>
<message>
<source>Its line will give one hit while it is in %1.</source>
<translation>이 라인은 %1에 있는 동안 한 번 히트합니다.</translation>
</message>
<message>
<source>Its line will not be used again while it is in %1.</source>
<translation>이 라인은 %1에 있는 동안 다시 사용되지 않습니다.</translation>
</message>
<message>
<source>Its name, for use in the program and the schedule:</source>
<translation>프로그램과 스케줄에서 쓸 이름:</translation>
</message>
<message>
<source>Its result is wrong, and is recorded so.</source>
<translation>결과가 틀렸으며, 그대로 기록합니다.</translation>
</message>
<message>
<source>Its results are compared with the reference's, the pinned version's or the unscheduled program's. Wrong ones are marked here.</source>
<translation>결과를 기준 프로그램, 고정본 또는 스케줄 적용 전 프로그램의 결과와 비교합니다. 틀린 값은 여기에 표시됩니다.</translation>
</message>
<message>
<source>Its results differ from those of %1: %2</source>
<translation>결과가 %1과 다릅니다: %2</translation>
</message>
<message>
<source>Its type is %1.</source>
<translation>타입은 %1입니다.</translation>
</message>
<message>
<source>Joins two neighbouring loops.</source>
<translation>이웃한 두 루프를 합칩니다.</translation>
</message>
<message>
<source>Keep %1 rows</source>
<translation>%1행 보관</translation>
</message>
<message>
<source>Keep a copy of the trace</source>
<translation>트레이스 사본 보관</translation>
</message>
<message>
<source>Keep a subscript there instead.</source>
<translation>대신 첨자를 저장하세요.</translation>
</message>
<message>
<source>Keep as…</source>
<translation>이름 붙여 보관…</translation>
</message>
<message>
<source>Keep data of each type in an array of that type.</source>
<translation>데이터는 타입마다 그 타입의 배열에 따로 두세요.</translation>
</message>
<message>
<source>Keep in the file</source>
<translation>파일에 보관</translation>
</message>
<message>
<source>Keep less in registers.</source>
<translation>레지스터에 두는 양을 줄이세요.</translation>
</message>
<message>
<source>Keep more rows, or bring the two closer with %1 and %2.</source>
<translation>행을 더 두거나 %1과 %2으로 둘을 가깝게 하세요.</translation>
</message>
<message>
<source>Keep my title when the numbers change</source>
<translation>수치가 바뀌어도 내 제목 유지</translation>
</message>
<message>
<source>Keep one of the two.</source>
<translation>둘 중 하나만 남기세요.</translation>
</message>
<message>
<source>Keep only one of them.</source>
<translation>둘 중 하나만 남기세요.</translation>
</message>
<message>
<source>Keep only the lines before this one, or trace a smaller run.</source>
<translation>이 줄 앞까지만 남기거나, 더 작은 실행을 기록하세요.</translation>
</message>
<message>
<source>Keep only the loop nest that you want to study.</source>
<translation>살펴볼 중첩 루프만 남기세요.</translation>
</message>
<message>
<source>Keep only the loops that you want to study.</source>
<translation>살펴볼 루프만 남기세요.</translation>
</message>
<message>
<source>Keep partial results</source>
<translation>부분 결과 보관</translation>
</message>
<message>
<source>Keep partial sums</source>
<translation>부분합 보관</translation>
</message>
<message>
<source>Keep the bits in one unsigned field, and use shifts and masks.</source>
<translation>비트들을 unsigned 필드 하나에 담고 시프트와 마스크를 사용하세요.</translation>
</message>
<message>
<source>Keep the estimates</source>
<translation>추정값을 그대로 둡니다</translation>
</message>
<message>
<source>Keep the loop that orders them outside all bound loops, so that the host runs it.</source>
<translation>둘의 순서를 정하는 루프를 바인딩된 모든 루프 바깥에 두어 호스트가 실행하게 하세요.</translation>
</message>
<message>
<source>Keep the one that does the work, such as %1. Sums start from zero by themselves.</source>
<translation>%1처럼 실제 계산을 하는 문장만 남기세요. 합은 저절로 0에서 시작합니다.</translation>
</message>
<message>
<source>Keep the reference</source>
<translation>기준 프로그램 보관</translation>
</message>
<message>
<source>Keep the test's answer in a scalar, and test that.</source>
<translation>조건의 결과를 스칼라에 저장하고 그것을 검사하세요.</translation>
</message>
<message>
<source>Keep this version</source>
<translation>이 버전 보관</translation>
</message>
<message>
<source>Keep this version, then edit the program or the schedule. The two stand side by side here, and are saved with the experiment.</source>
<translation>이 버전을 보관한 뒤 프로그램이나 스케줄을 고쳐 보세요. 두 버전이 여기에 나란히 표시되고 실험과 함께 저장됩니다.</translation>
</message>
<message>
<source>Keep what one iteration of %1 uses in</source>
<translation>%1의 한 반복이 쓰는 데이터를 둘 곳</translation>
</message>
<message>
<source>Keeps %1 in %2.</source>
<translation>%2에 %1을 보관합니다.</translation>
</message>
<message>
<source>Keeps %1 partial results in %2.</source>
<translation>%2에 부분 결과 %1개를 보관합니다.</translation>
</message>
<message>
<source>Keeps %1 rows in %2.</source>
<translation>%2에 %1행을 보관합니다.</translation>
</message>
<message>
<source>Keeps %1 sums in %2.</source>
<translation>%2에 부분합 %1개를 보관합니다.</translation>
</message>
<message>
<source>Keeps only so many rows of an array, in a ring.</source>
<translation>배열의 행을 지정한 수만큼만 원형으로 보관합니다.</translation>
</message>
<message>
<source>Keeps several tiles in shared memory, and fills those ahead in the background.</source>
<translation>공유 메모리에 타일을 여러 개 두고, 앞으로 쓸 타일을 백그라운드에서 채웁니다.</translation>
</message>
<message>
<source>Keeps the program, schedule, sizes and machine that are in the editor, with their measured times. They are saved with the experiment.</source>
<translation>편집기의 프로그램, 스케줄, 크기, 머신을 측정 시간과 함께 보관합니다. 실험과 함께 저장됩니다.</translation>
</message>
<message>
<source>Keeps what one iteration of a loop touches in a buffer.</source>
<translation>루프의 반복 한 번이 접근하는 데이터를 버퍼에 보관합니다.</translation>
</message>
<message>
<source>Kernel</source>
<translation>커널</translation>
</message>
<message>
<source>Kernel %1</source>
<translation>커널 %1</translation>
</message>
<message>
<source>Kernel %1 of %2, the largest:</source>
<translation>커널 %2개 중 가장 큰 %1번:</translation>
</message>
<message>
<source>Kernel %1: grid %2, block %3, barriers %4. The registers are estimated.</source>
<translation>커널 %1: 그리드 %2, 블록 %3, 배리어 %4개. 레지스터 수는 추정값입니다.</translation>
</message>
<message>
<source>Kernel in %1:</source>
<translation>%1의 커널:</translation>
</message>
<message>
<source>Kernels are compiled there. Make room, or name another folder in %1.</source>
<translation>커널은 그곳에서 컴파일됩니다. 공간을 확보하거나 %1에 다른 폴더를 지정하세요.</translation>
</message>
<message>
<source>Kernels can only read such memory, and they write %1.</source>
<translation>커널은 그런 메모리를 읽을 수만 있는데, %1에 쓰고 있습니다.</translation>
</message>
<message>
<source>KiB of shared memory a block</source>
<translation>블록당 공유 메모리(KiB)</translation>
</message>
<message>
<source>Kind</source>
<translation>종류</translation>
</message>
<message>
<source>L1</source>
<translation>L1</translation>
</message>
<message>
<source>L2</source>
<translation>L2</translation>
</message>
<message>
<source>L2 cache</source>
<translation>L2 캐시</translation>
</message>
<message>
<source>L2 size</source>
<translation>L2 크기</translation>
</message>
<message>
<source>LRU</source>
<translation>LRU</translation>
</message>
<message>
<source>Ladder</source>
<translation>계단</translation>
</message>
<message>
<source>Lane %1 has no thread: the block ends before it.</source>
<translation>레인 %1에는 스레드가 없습니다. 블록이 그 앞에서 끝납니다.</translation>
</message>
<message>
<source>Lane %1 is thread x = %2, y = %3, z = %4.</source>
<translation>레인 %1은 스레드 x = %2, y = %3, z = %4입니다.</translation>
</message>
<message>
<source>Lane %1 of warp %2</source>
<translation>워프 %2의 레인 %1</translation>
</message>
<message>
<source>Lane 0 is at %1, and the last lane at %2.</source>
<translation>레인 0은 %1에, 마지막 레인은 %2에 있습니다.</translation>
</message>
<message>
<source>Lanes</source>
<translation>레인</translation>
</message>
<message>
<source>Lanes in a warp</source>
<translation>워프당 레인</translation>
</message>
<message>
<source>Lanes that read different elements of it take turns.</source>
<translation>서로 다른 원소를 읽는 레인들은 차례를 기다립니다.</translation>
</message>
<message>
<source>Lanes that want the same element share it.</source>
<translation>같은 원소를 원하는 레인들은 그것을 공유합니다.</translation>
</message>
<message>
<source>Last moment</source>
<translation>마지막 장면</translation>
</message>
<message>
<source>Latency</source>
<translation>지연 시간</translation>
</message>
<message>
<source>Latency in cycles</source>
<translation>지연 시간(사이클)</translation>
</message>
<message>
<source>Latency of each memory</source>
<translation>메모리별 지연 시간</translation>
</message>
<message>
<source>Latency, cycles</source>
<translation>지연(사이클)</translation>
</message>
<message>
<source>Launch</source>
<translation>런치</translation>
</message>
<message>
<source>Launch a CUDA file's kernel so: 'add&lt;&lt;&lt;4, 256&gt;&gt;&gt;(X, Y, 1000)'.</source>
<translation>CUDA 파일의 커널을 이와 같이 런치합니다: 'add&lt;&lt;&lt;4, 256&gt;&gt;&gt;(X, Y, 1000)'.</translation>
</message>
<message>
<source>Launch both from the host, one after the other.</source>
<translation>두 커널을 호스트에서 차례로 런치하세요.</translation>
</message>
<message>
<source>Launch the kernel with the block and the sizes that it expects.</source>
<translation>커널이 기대하는 블록과 크기로 런치하세요.</translation>
</message>
<message>
<source>Launch the most blocks that are needed, and let spare threads return.</source>
<translation>필요한 최대 개수의 블록을 런치하고, 남는 스레드는 바로 반환하게 하세요.</translation>
</message>
<message>
<source>Launch, as watched</source>
<translation>런치(관찰 규모)</translation>
</message>
<message>
<source>Launch, in the real run</source>
<translation>런치(실제 실행)</translation>
</message>
<message>
<source>Layer %1: %2</source>
<translation>레이어 %1: %2</translation>
</message>
<message>
<source>Layer tables (*.csv);;All files (*)</source>
<translation>레이어 표 (*.csv);;모든 파일 (*)</translation>
</message>
<message>
<source>Layout and branches</source>
<translation>배치와 분기</translation>
</message>
<message>
<source>Leave it empty for the usual title</source>
<translation>비워 두면 기본 제목을 씁니다</translation>
</message>
<message>
<source>Leave one of them out.</source>
<translation>둘 중 하나를 빼세요.</translation>
</message>
<message>
<source>Leave out %1.</source>
<translation>%1을 빼세요.</translation>
</message>
<message>
<source>Leave out the code that checks and times the kernel.</source>
<translation>커널을 검사하고 시간을 재는 코드를 뺍니다.</translation>
</message>
<message>
<source>Leave room for both with %1.</source>
<translation>%1으로 두 배열이 모두 들어갈 자리를 마련하세요.</translation>
</message>
<message>
<source>Leaves %1</source>
<translation>%1에서 나감</translation>
</message>
<message>
<source>Length of the race</source>
<translation>경주 시간</translation>
</message>
<message>
<source>Lesson %1</source>
<translation>수업 %1</translation>
</message>
<message>
<source>Lessons</source>
<translation>수업</translation>
</message>
<message>
<source>Let all 32 lanes reach the shuffle, and give those without data a neutral value, such as 0 for a sum.</source>
<translation>32개 레인이 모두 셔플에 도달하게 하고, 데이터가 없는 레인에는 합의 0처럼 결과에 영향을 주지 않는 값을 주세요.</translation>
</message>
<message>
<source>Let the C compiler vectorise and reorder on its own.</source>
<translation>C 컴파일러가 스스로 벡터화하고 순서를 바꾸게 합니다.</translation>
</message>
<message>
<source>Let the compiler &amp;vectorise and reorder</source>
<translation>컴파일러의 벡터화와 순서 바꾸기 허용(&amp;V)</translation>
</message>
<message>
<source>Let the later statement write to another array.</source>
<translation>뒤의 문장이 다른 배열에 쓰게 하세요.</translation>
</message>
<message>
<source>Let the threads fill it, and wait at a barrier.</source>
<translation>스레드들이 값을 채운 뒤 배리어에서 기다리게 하세요.</translation>
</message>
<message>
<source>Lets each thread copy 16 bytes of a buffer at a time.</source>
<translation>각 스레드가 버퍼를 한 번에 16바이트씩 복사하게 합니다.</translation>
</message>
<message>
<source>Levels</source>
<translation>계층</translation>
</message>
<message>
<source>Line</source>
<translation>라인</translation>
</message>
<message>
<source>Line %1</source>
<translation>%1행</translation>
</message>
<message>
<source>Line %1 does %2 of the work</source>
<translation>%1번 줄이 작업의 %2를 합니다</translation>
</message>
<message>
<source>Line %1 of %2: %3</source>
<translation>%2의 %1번째 줄: %3</translation>
</message>
<message>
<source>Line %1 of the reference: %2</source>
<translation>기준 프로그램의 %1번째 줄: %2</translation>
</message>
<message>
<source>Line %1: %2</source>
<translation>%1번 줄: %2</translation>
</message>
<message>
<source>Line enters %1</source>
<translation>라인이 %1에 들어옴</translation>
</message>
<message>
<source>Line evicted from %1</source>
<translation>%1에서 라인을 내보냄</translation>
</message>
<message>
<source>Line leaves %1</source>
<translation>라인이 %1에서 나감</translation>
</message>
<message>
<source>Line, bytes</source>
<translation>라인(바이트)</translation>
</message>
<message>
<source>Lines are evicted before they are used again, so each is fetched %1 times for the tile. Try a smaller tile.</source>
<translation>라인이 다시 사용되기 전에 캐시에서 밀려나므로 타일 하나에서 각 라인을 %1번 가져옵니다. 타일을 줄여 보세요.</translation>
</message>
<message>
<source>Lines in each set: 1 is direct-mapped, and "full" is fully associative.</source>
<translation>세트당 라인 수입니다. 1은 직접 사상, "full"은 완전 연관입니다.</translation>
</message>
<message>
<source>Lines left out: %1</source>
<translation>생략한 줄: %1개</translation>
</message>
<message>
<source>Lines of the trace</source>
<translation>트레이스의 줄</translation>
</message>
<message>
<source>Lines that map to the same set can still evict each other.</source>
<translation>그래도 같은 세트에 대응하는 라인들은 서로를 내보낼 수 있습니다.</translation>
</message>
<message>
<source>List a cache's accesses, with tag, set, offset, outcome and victim.</source>
<translation>캐시 접근을 태그, 세트, 오프셋, 결과, 교체된 라인과 함께 나열합니다.</translation>
</message>
<message>
<source>List only the misses.</source>
<translation>미스만 나열합니다.</translation>
</message>
<message>
<source>List what happens to one element during the run.</source>
<translation>실행 중 한 원소에 일어나는 일을 나열합니다.</translation>
</message>
<message>
<source>List, verify, print and grade lessons.</source>
<translation>수업을 나열하고, 검증하고, 인쇄하고, 채점합니다.</translation>
</message>
<message>
<source>Listing transfers</source>
<translation>전송을 나열하는 중</translation>
</message>
<message>
<source>Lists and strings are not values in the loop language.</source>
<translation>루프 언어에서 목록과 문자열은 값이 아닙니다.</translation>
</message>
<message>
<source>Load</source>
<translation>적재</translation>
</message>
<message>
<source>Load %1</source>
<translation>%1 로드</translation>
</message>
<message>
<source>Load a point</source>
<translation>점 불러오기</translation>
</message>
<message>
<source>Load from the file</source>
<translation>파일에서 불러오기</translation>
</message>
<message>
<source>Load it</source>
<translation>불러오기</translation>
</message>
<message>
<source>Load registers</source>
<translation>레지스터 로드</translation>
</message>
<message>
<source>Load tile</source>
<translation>타일 로드</translation>
</message>
<message>
<source>Loaded into %1</source>
<translation>%1에 적재</translation>
</message>
<message>
<source>Loads and stores that straddle lines of %1: %2. Each counts as one access for every line that it touches.</source>
<translation>%1의 여러 라인에 걸친 적재와 저장: %2개. 걸친 라인마다 접근 한 번으로 셉니다.</translation>
</message>
<message>
<source>Loads and stores: %1. Click one to play it.</source>
<translation>적재와 저장: %1개. 줄을 클릭하면 그 접근을 보여 줍니다.</translation>
</message>
<message>
<source>Locality</source>
<translation>지역성</translation>
</message>
<message>
<source>Locality is measured against a CPU's caches.</source>
<translation>지역성은 CPU의 캐시를 기준으로 구합니다.</translation>
</message>
<message>
<source>Locality of each reference</source>
<translation>참조별 지역성</translation>
</message>
<message>
<source>Look here</source>
<translation>여기를 보세요</translation>
</message>
<message>
<source>Look here for a C file's headers.</source>
<translation>C 파일의 헤더를 이 폴더에서 찾습니다.</translation>
</message>
<message>
<source>Looking</source>
<translation>찾는 중</translation>
</message>
<message>
<source>Looking…</source>
<translation>찾는 중…</translation>
</message>
<message>
<source>Loop %1</source>
<translation>루프 %1</translation>
</message>
<message>
<source>Loop %1 accesses global memory. How much one iteration touches is not known from the code alone.</source>
<translation>루프 %1은 전역 메모리에 접근합니다. 한 반복이 접근하는 양은 코드만으로는 알 수 없습니다.</translation>
</message>
<message>
<source>Loop %1 is where it was</source>
<translation>루프 %1의 위치는 그대로입니다</translation>
</message>
<message>
<source>Loop %1 makes no access to memory.</source>
<translation>루프 %1은 메모리에 접근하지 않습니다.</translation>
</message>
<message>
<source>Loop %1 works on arrays in the block's shared memory (%2). A block may have up to %3.</source>
<translation>루프 %1은 블록의 공유 메모리(%2)에 있는 배열로 계산합니다. 한 블록은 %3까지 쓸 수 있습니다.</translation>
</message>
<message>
<source>Loop %1 works on each thread's own variables, which the compiler keeps in registers if it can.</source>
<translation>루프 %1은 각 스레드의 변수로 계산하며, 컴파일러는 가능하면 이를 레지스터에 둡니다.</translation>
</message>
<message>
<source>Loop %1. %2</source>
<translation>루프 %1. %2</translation>
</message>
<message>
<source>Loop variables and parameters never change; use a new scalar.</source>
<translation>루프 변수와 매개변수는 바꿀 수 없습니다. 새 스칼라를 쓰세요.</translation>
</message>
<message>
<source>Loops</source>
<translation>루프</translation>
</message>
<message>
<source>Loops are nested more than %1 deep.</source>
<translation>루프가 %1겹보다 깊게 중첩되어 있습니다.</translation>
</message>
<message>
<source>Loops on a GPU</source>
<translation>GPU에서의 루프</translation>
</message>
<message>
<source>MPI runs at %1 the speed of one thread, and OpenMP at %2</source>
<translation>스레드 하나에 비해 MPI의 속도는 %1, OpenMP는 %2입니다</translation>
</message>
<message>
<source>MPI × %1</source>
<translation>MPI × %1</translation>
</message>
<message>
<source>MPI: halo exchange</source>
<translation>MPI: 헤일로 교환</translation>
</message>
<message>
<source>MPI: matrix product</source>
<translation>MPI: 행렬 곱셈</translation>
</message>
<message>
<source>Machine</source>
<translation>머신</translation>
</message>
<message>
<source>Machine in use</source>
<translation>사용 중인 머신</translation>
</message>
<message>
<source>Machine: %1</source>
<translation>머신: %1</translation>
</message>
<message>
<source>Machines (*.yaml *.yml *.json);;All files (*)</source>
<translation>머신 (*.yaml *.yml *.json);;모든 파일 (*)</translation>
</message>
<message>
<source>Machines and their models</source>
<translation>머신과 모델</translation>
</message>
<message>
<source>Macros</source>
<translation>매크로</translation>
</message>
<message>
<source>Make %1 a slider</source>
<translation>%1 슬라이더 만들기</translation>
</message>
<message>
<source>Make a wavefront</source>
<translation>웨이브프런트 만들기</translation>
</message>
<message>
<source>Make an outer level exclusive instead.</source>
<translation>대신 바깥쪽 계층을 배타적으로 만드세요.</translation>
</message>
<message>
<source>Make it an array, or change the subscript.</source>
<translation>배열로 선언하거나 첨자를 바꾸세요.</translation>
</message>
<message>
<source>Make it point into an array first.</source>
<translation>먼저 배열을 가리키게 하세요.</translation>
</message>
<message>
<source>Make it smaller, or its lines longer.</source>
<translation>캐시를 줄이거나 라인을 길게 하세요.</translation>
</message>
<message>
<source>Make that variable global, or pass its value.</source>
<translation>그 변수를 전역으로 만들거나 값을 넘기세요.</translation>
</message>
<message>
<source>Make the array larger, or guard the access with an %1.</source>
<translation>배열을 키우거나 %1으로 접근을 보호하세요.</translation>
</message>
<message>
<source>Make the array larger, or limit the subscript. Inputs are 1 to 7, unless another range is proved to keep every subscript in its array.</source>
<translation>배열을 키우거나 첨자의 범위를 제한하세요. 다른 범위에서도 모든 첨자가 배열 안에 있다고 증명되지 않는 한, 입력값은 1부터 7까지입니다.</translation>
</message>
<message>
<source>Make the base class a member, and call its functions by name.</source>
<translation>기반 클래스를 멤버로 바꾸고 그 함수를 이름으로 직접 호출하세요.</translation>
</message>
<message>
<source>Make the change in the kernel's own text.</source>
<translation>커널의 코드를 직접 고치세요.</translation>
</message>
<message>
<source>Make the problem smaller, or the level larger.</source>
<translation>문제를 줄이거나 계층을 키우세요.</translation>
</message>
<message>
<source>Make the problem smaller.</source>
<translation>문제를 줄이세요.</translation>
</message>
<message>
<source>Make the problem smaller. The totals are exact at any size.</source>
<translation>문제를 줄이세요. 합계는 어떤 크기에서도 정확합니다.</translation>
</message>
<message>
<source>Make the shared arrays smaller.</source>
<translation>공유 배열을 더 작게 만드세요.</translation>
</message>
<message>
<source>Make the sizes smaller.</source>
<translation>크기를 줄이세요.</translation>
</message>
<message>
<source>Make the tile smaller, or stage it at a loop further in.</source>
<translation>타일을 줄이거나 더 안쪽 루프에서 스테이징하세요.</translation>
</message>
<message>
<source>Make the tile's last side a multiple of %1, and widen right after staging.</source>
<translation>타일의 마지막 변을 %1의 배수로 하고, 스테이징 바로 뒤에 넓히세요.</translation>
</message>
<message>
<source>Make the tiles in shared memory smaller, or keep fewer of them in a pipeline.</source>
<translation>공유 메모리의 타일을 더 작게 하거나 파이프라인에 두는 타일 수를 줄이세요.</translation>
</message>
<message>
<source>Make the tiles smaller, or stage them at a loop further in.</source>
<translation>타일을 줄이거나 더 안쪽 루프에서 스테이징하세요.</translation>
</message>
<message>
<source>Make the tiles smaller, stage them at a loop further in, or let %1, the largest, bypass %2.</source>
<translation>타일을 줄이거나, 더 안쪽 루프에서 스테이징하거나, 가장 큰 %1이 %2을 우회하게 하세요.</translation>
</message>
<message>
<source>Make this two steps.</source>
<translation>두 단계로 나누세요.</translation>
</message>
<message>
<source>Makes a statement's updates indivisible.</source>
<translation>문장의 갱신을 원자적으로 만듭니다.</translation>
</message>
<message>
<source>Makes one loop of two nested ones.</source>
<translation>중첩된 두 루프를 하나로 만듭니다.</translation>
</message>
<message>
<source>Makes the edited experiment the one to beat</source>
<translation>수정한 실험을 비교 기준으로 삼습니다</translation>
</message>
<message>
<source>Makes the pinned program this experiment's reference, which is saved with it</source>
<translation>고정한 프로그램을 이 실험의 기준 프로그램으로 삼아 실험과 함께 저장합니다</translation>
</message>
<message>
<source>Mapper</source>
<translation>매퍼</translation>
</message>
<message>
<source>Mapper's schedule</source>
<translation>매퍼의 스케줄</translation>
</message>
<message>
<source>Mapping</source>
<translation>매핑 중</translation>
</message>
<message>
<source>Mapping the first layer…</source>
<translation>첫 레이어를 매핑하는 중…</translation>
</message>
<message>
<source>Measure</source>
<translation>측정</translation>
</message>
<message>
<source>Measure each point</source>
<translation>각 점 측정</translation>
</message>
<message>
<source>Measure each reference's locality, and each loop's working set.</source>
<translation>각 참조의 지역성과 각 루프의 작업 집합을 구합니다.</translation>
</message>
<message>
<source>Measure the ceilings again</source>
<translation>상한 다시 측정</translation>
</message>
<message>
<source>Measure the hardware's ceilings, or run one of the experiments on it.</source>
<translation>하드웨어의 상한을 측정하거나 하드웨어 실험 하나를 실행합니다.</translation>
</message>
<message>
<source>Measured</source>
<translation>측정</translation>
</message>
<message>
<source>Measured on</source>
<translation>측정한 곳</translation>
</message>
<message>
<source>Measured on %1.</source>
<translation>%1에서 측정했습니다.</translation>
</message>
<message>
<source>Measured speed</source>
<translation>측정한 속도</translation>
</message>
<message>
<source>Measured time by version</source>
<translation>버전별 측정 시간</translation>
</message>
<message>
<source>Measuring</source>
<translation>측정 중</translation>
</message>
<message>
<source>Measuring and comparing</source>
<translation>측정과 비교</translation>
</message>
<message>
<source>Measuring the ceilings…</source>
<translation>상한을 측정하는 중…</translation>
</message>
<message>
<source>Measuring…</source>
<translation>측정 중…</translation>
</message>
<message>
<source>Memory</source>
<translation>메모리</translation>
</message>
<message>
<source>Memory cannot be allocated in a kernel, or where data decides how often.</source>
<translation>커널 안이나, 실행 횟수가 데이터에 따라 정해지는 곳에서는 메모리를 할당할 수 없습니다.</translation>
</message>
<message>
<source>Memory that one iteration of this loop allocates cannot be used in the next.</source>
<translation>이 루프의 한 반복에서 할당한 메모리는 다음 반복에서 쓸 수 없습니다.</translation>
</message>
<message>
<source>Mend it, or give a missing macro with %1. Of the standard library, Tilescope knows only the common parts.</source>
<translation>오류를 고치거나, 빠진 매크로를 %1(으)로 지정하세요. Tilescope는 표준 라이브러리 가운데 자주 쓰는 부분만 지원합니다.</translation>
</message>
<message>
<source>Minimise</source>
<translation>최소화</translation>
</message>
<message>
<source>Minimise energy, cycles or their product (the default).</source>
<translation>에너지(energy), 사이클(cycles) 또는 둘의 곱(기본값)을 최소화합니다.</translation>
</message>
<message>
<source>Misaligned access</source>
<translation>정렬되지 않은 접근</translation>
</message>
<message>
<source>Miss counters</source>
<translation>미스 카운터</translation>
</message>
<message>
<source>Miss ratio by cache size</source>
<translation>캐시 크기별 미스율</translation>
</message>
<message>
<source>Missed barrier</source>
<translation>배리어 누락</translation>
</message>
<message>
<source>Misses</source>
<translation>미스</translation>
</message>
<message>
<source>Misses by cause</source>
<translation>원인별 미스</translation>
</message>
<message>
<source>Misses by level and array</source>
<translation>계층과 배열별 미스</translation>
</message>
<message>
<source>Misses by reference</source>
<translation>참조별 미스</translation>
</message>
<message>
<source>Misses over time</source>
<translation>시간에 따른 미스</translation>
</message>
<message>
<source>More .tile files, or folders of them.</source>
<translation>추가할 .tile 파일이나 그 폴더입니다.</translation>
</message>
<message>
<source>More is refused.</source>
<translation>이보다 많으면 거부됩니다.</translation>
</message>
<message>
<source>More spill to memory.</source>
<translation>넘치는 것은 메모리로 스필됩니다.</translation>
</message>
<message>
<source>More…</source>
<translation>더 보기…</translation>
</message>
<message>
<source>Most steps stay on the same element</source>
<translation>대부분 같은 원소에 머뭅니다</translation>
</message>
<message>
<source>Move %1 inside %2</source>
<translation>%1 루프를 %2 안쪽으로 이동</translation>
</message>
<message>
<source>Move %1 outside %2</source>
<translation>%1 루프를 %2 바깥으로 이동</translation>
</message>
<message>
<source>Move a loop</source>
<translation>루프 이동</translation>
</message>
<message>
<source>Move a step</source>
<translation>단계 이동</translation>
</message>
<message>
<source>Move down	Alt+↓</source>
<translation>아래로 이동	Alt+↓</translation>
</message>
<message>
<source>Move everything else out with %1 or %2.</source>
<translation>나머지는 %1이나 %2으로 밖으로 옮기세요.</translation>
</message>
<message>
<source>Move it out of the kernel, or put the loops that you want to study between %1 and %2.</source>
<translation>커널 밖으로 옮기거나, 살펴볼 루프를 %1과(와) %2 사이에 두세요.</translation>
</message>
<message>
<source>Move it out of the thread loops, or remove it: the barriers that are needed are added for you.</source>
<translation>스레드 루프 밖으로 옮기거나 지우세요. 필요한 배리어는 자동으로 추가됩니다.</translation>
</message>
<message>
<source>Move it outside the thread loops with %1 first.</source>
<translation>먼저 %1으로 이 루프를 스레드 루프 바깥으로 옮기세요.</translation>
</message>
<message>
<source>Move the barrier out of the condition or the loop, so that all threads of the block reach it equally often.</source>
<translation>블록의 모든 스레드가 같은 횟수만큼 도달하도록 배리어를 조건문이나 루프 밖으로 옮기세요.</translation>
</message>
<message>
<source>Move the condition inside the bound loops.</source>
<translation>조건을 바인딩된 루프 안으로 옮기세요.</translation>
</message>
<message>
<source>Move this step above that one.</source>
<translation>이 단계를 그 단계 위로 옮기세요.</translation>
</message>
<message>
<source>Move this step above the %1.</source>
<translation>이 단계를 %1 위로 옮기세요.</translation>
</message>
<message>
<source>Move this step above the one that makes the buffer.</source>
<translation>이 단계를 버퍼를 만드는 단계 위로 옮기세요.</translation>
</message>
<message>
<source>Move to top</source>
<translation>맨 위로</translation>
</message>
<message>
<source>Move up	Alt+↑</source>
<translation>위로 이동	Alt+↑</translation>
</message>
<message>
<source>Movement</source>
<translation>데이터 이동</translation>
</message>
<message>
<source>Multiplies matrices with a plain kernel, with tiles in shared memory, and with NVIDIA's library.</source>
<translation>단순한 커널, 공유 메모리 타일, NVIDIA의 라이브러리로 각각 행렬을 곱합니다.</translation>
</message>
<message>
<source>Multiply-add</source>
<translation>곱셈-덧셈</translation>
</message>
<message>
<source>Multiply-add, pJ</source>
<translation>곱셈-덧셈(pJ)</translation>
</message>
<message>
<source>Multiprocessors</source>
<translation>멀티프로세서</translation>
</message>
<message>
<source>Multiprocessors (SMs)</source>
<translation>멀티프로세서(SM)</translation>
</message>
<message>
<source>My code</source>
<translation>내 코드</translation>
</message>
<message>
<source>N = %1</source>
<translation>N = %1</translation>
</message>
<message>
<source>N, the length</source>
<translation>길이 N</translation>
</message>
<message>
<source>N, the side</source>
<translation>한 변 N</translation>
</message>
<message>
<source>NVIDIA driver</source>
<translation>NVIDIA 드라이버</translation>
</message>
<message>
<source>Name</source>
<translation>이름</translation>
</message>
<message>
<source>Name a loop around its uses.</source>
<translation>그것을 사용하는 곳을 둘러싼 루프를 지정하세요.</translation>
</message>
<message>
<source>Name a loop that lies inside its declaration.</source>
<translation>선언보다 안쪽에 있는 루프를 지정하세요.</translation>
</message>
<message>
<source>Name each loop once.</source>
<translation>각 루프를 한 번씩만 지정하세요.</translation>
</message>
<message>
<source>Name loops around one statement, or %1 them first.</source>
<translation>한 문장을 둘러싼 루프들을 지정하거나 먼저 %1을 적용하세요.</translation>
</message>
<message>
<source>Name of the version</source>
<translation>버전 이름</translation>
</message>
<message>
<source>Name one by a statement in it: %1.</source>
<translation>안에 있는 문장으로 하나를 지정하세요: %1.</translation>
</message>
<message>
<source>Name one of its levels, or choose another machine.</source>
<translation>이 머신의 계층을 지정하거나 다른 머신을 고르세요.</translation>
</message>
<message>
<source>Name the field, or give it an array of its own.</source>
<translation>필드 이름을 직접 쓰거나, 그 필드를 별도의 배열로 만드세요.</translation>
</message>
<message>
<source>Name the folder that holds the students' files.</source>
<translation>학생들의 파일이 든 폴더를 지정하세요.</translation>
</message>
<message>
<source>Name the inner loop of a %1.</source>
<translation>%1의 안쪽 루프를 지정하세요.</translation>
</message>
<message>
<source>Name the outer loop first; %1 can bring two loops together.</source>
<translation>바깥 루프를 먼저 지정하세요. %1으로 두 루프를 붙일 수 있습니다.</translation>
</message>
<message>
<source>Name the probes.</source>
<translation>프로브를 나열합니다.</translation>
</message>
<message>
<source>Name the sizes</source>
<translation>크기에 이름 붙이기</translation>
</message>
<message>
<source>Name the three loops of a matrix product, and leave them as %1 made them.</source>
<translation>행렬 곱셈의 세 루프를 지정하고, %1이 만든 그대로 두세요.</translation>
</message>
<message>
<source>Name the views: all, or those that suit FILE.</source>
<translation>모든 보기 또는 FILE에 맞는 보기를 나열합니다.</translation>
</message>
<message>
<source>Name them all, slowest first.</source>
<translation>가장 느리게 변하는 것부터 모두 지정하세요.</translation>
</message>
<message>
<source>Name them all, slowest first. The struct's field counts as the last.</source>
<translation>가장 느리게 변하는 것부터 모두 지정하세요. 구조체의 필드는 마지막 차원으로 칩니다.</translation>
</message>
<message>
<source>Name them, as in %1.</source>
<translation>%1처럼 값을 지정하세요.</translation>
</message>
<message>
<source>Name two neighbours, like %1.</source>
<translation>%1처럼 이웃한 두 루프를 지정하세요.</translation>
</message>
<message>
<source>Name two or more, outermost first, like %1.</source>
<translation>%1처럼 바깥쪽부터 둘 이상을 지정하세요.</translation>
</message>
<message>
<source>Name:</source>
<translation>이름:</translation>
</message>
<message>
<source>Narrow strips keep three rows in the cache while they are needed.</source>
<translation>좁은 띠로 나누면 세 행이 필요한 동안 캐시에 남습니다.</translation>
</message>
<message>
<source>Narrow types lose digits</source>
<translation>좁은 자료형은 자릿수를 잃습니다</translation>
</message>
<message>
<source>Neighbouring lanes take neighbouring elements, so every byte is used.</source>
<translation>이웃한 레인이 이웃한 원소를 맡으므로 모든 바이트가 쓰입니다.</translation>
</message>
<message>
<source>Neither kernel was interrupted</source>
<translation>어느 커널도 중단되지 않았습니다</translation>
</message>
<message>
<source>Neither loop can run in parallel, but the tiles on a diagonal can.</source>
<translation>두 루프 모두 병렬화할 수 없지만, 대각선 위의 타일들은 병렬로 실행됩니다.</translation>
</message>
<message>
<source>Neither makes a difference here</source>
<translation>여기서는 어느 쪽을 바꿔도 차이가 없습니다</translation>
</message>
<message>
<source>Neither the program nor the schedule uses %1.</source>
<translation>프로그램과 스케줄 모두 %1을 쓰지 않습니다.</translation>
</message>
<message>
<source>Nests can be proved and simulated, but not run.</source>
<translation>루프를 증명하고 시뮬레이션할 수는 있지만 실행할 수는 없습니다.</translation>
</message>
<message>
<source>Nests run on the CPU and on the GPU.</source>
<translation>루프를 CPU와 GPU에서 실행할 수 있습니다.</translation>
</message>
<message>
<source>Nests run on the CPU. CUDA compiles, but has no GPU to run on.</source>
<translation>루프를 CPU에서 실행할 수 있습니다. CUDA는 컴파일되지만 실행할 GPU가 없습니다.</translation>
</message>
<message>
<source>Nests run on the CPU. CUDA nests can only be simulated.</source>
<translation>루프를 CPU에서 실행할 수 있습니다. CUDA 루프는 시뮬레이션만 할 수 있습니다.</translation>
</message>
<message>
<source>Nests run on the CPU. There is a GPU, but NVRTC's code cannot run on it.</source>
<translation>루프를 CPU에서 실행할 수 있습니다. GPU는 있지만 NVRTC가 만든 코드를 실행할 수 없습니다.</translation>
</message>
<message>
<source>Network</source>
<translation>신경망</translation>
</message>
<message>
<source>Network %1</source>
<translation>네트워크 %1</translation>
</message>
<message>
<source>Network along x</source>
<translation>x 방향 네트워크</translation>
</message>
<message>
<source>Network along y</source>
<translation>y 방향 네트워크</translation>
</message>
<message>
<source>Networks</source>
<translation>신경망</translation>
</message>
<message>
<source>Networks are mapped onto accelerators, and %1 is not one.</source>
<translation>신경망은 가속기에 매핑하는데, %1은 가속기가 아닙니다.</translation>
</message>
<message>
<source>Neural networks</source>
<translation>신경망</translation>
</message>
<message>
<source>New name of the version</source>
<translation>버전의 새 이름</translation>
</message>
<message>
<source>New tiles from %1</source>
<translation>%1에서 오는 새 타일</translation>
</message>
<message>
<source>New tiles from %1 in this step: **%2**.</source>
<translation>이번 구간에 %1에서 오는 새 타일: **%2**.</translation>
</message>
<message>
<source>Next lesson ›</source>
<translation>다음 수업 ›</translation>
</message>
<message>
<source>Next step</source>
<translation>다음 단계</translation>
</message>
<message>
<source>Next ›</source>
<translation>다음 ›</translation>
</message>
<message>
<source>No access near here misses in this cache.</source>
<translation>이 근처에는 이 캐시에서 미스가 나는 접근이 없습니다.</translation>
</message>
<message>
<source>No access near here reaches this cache.</source>
<translation>이 근처에는 이 캐시까지 오는 접근이 없습니다.</translation>
</message>
<message>
<source>No access reaches %1</source>
<translation>%1까지 오는 접근이 없습니다</translation>
</message>
<message>
<source>No answer came through %1, which said: %2</source>
<translation>%1에서 응답이 오지 않았고, 다음과 같이 출력했습니다: %2</translation>
</message>
<message>
<source>No answer came through %1.</source>
<translation>%1에서 응답이 오지 않았습니다.</translation>
</message>
<message>
<source>No arrow joins any two of them.</source>
<translation>어느 두 반복 사이에도 화살표가 없습니다.</translation>
</message>
<message>
<source>No bank conflicts: no lane has to wait for a bank of shared memory that serves another word.</source>
<translation>뱅크 충돌이 없습니다. 다른 워드를 처리하는 공유 메모리 뱅크를 기다리는 레인이 없습니다.</translation>
</message>
<message>
<source>No bank is asked for two different words, so one wavefront serves all.</source>
<translation>서로 다른 워드를 요청받는 뱅크가 없어 웨이브프런트 하나로 모두 처리합니다.</translation>
</message>
<message>
<source>No barrier orders blocks. Give each block its own elements, make both accesses atomic, or do the second in another launch.</source>
<translation>블록 사이의 순서를 정하는 배리어는 없습니다. 블록마다 다른 원소를 맡기거나, 두 접근을 모두 원자적으로 만들거나, 두 번째 접근을 다른 런치에서 하세요.</translation>
</message>
<message>
<source>No cache would halve the misses of %1</source>
<translation>어떤 캐시로도 %1 미스를 절반으로 줄일 수 없습니다</translation>
</message>
<message>
<source>No chain of arrows joins two points of a wavefront, so %1 iterations need only %2 steps.</source>
<translation>한 웨이브프런트의 두 점을 잇는 화살표 사슬은 없으므로, 반복 %1개를 %2단계 만에 끝낼 수 있습니다.</translation>
</message>
<message>
<source>No code sets up %1.</source>
<translation>%1의 초기값을 만드는 준비 코드가 없습니다.</translation>
</message>
<message>
<source>No dataflow fits this machine</source>
<translation>이 머신에 맞는 데이터플로가 없습니다</translation>
</message>
<message>
<source>No difference was found in %1.</source>
<translation>%1에서는 차이를 찾지 못했습니다.</translation>
</message>
<message>
<source>No estimate of this run can be trusted, and it makes more than %1 accesses, too many to simulate exactly.</source>
<translation>이 실행은 믿을 만한 추정을 할 수 없고, 접근이 %1번을 넘어 정확히 시뮬레이션할 수도 없습니다.</translation>
</message>
<message>
<source>No fault was found in the kernel</source>
<translation>커널에서 결함을 찾지 못했습니다</translation>
</message>
<message>
<source>No fault was found, but the run is too large to check in full (blocks checked: %1). Check it at a smaller size too.</source>
<translation>결함을 찾지 못했지만 실행이 너무 커서 전부 검사하지는 못했습니다(검사한 블록: %1개). 더 작은 크기에서도 검사하세요.</translation>
</message>
<message>
<source>No fewer sectors of %1 bytes could hold what they want.</source>
<translation>필요한 데이터를 이보다 적은 %1바이트 섹터에 담을 수는 없습니다.</translation>
</message>
<message>
<source>No function in this file has a loop.</source>
<translation>이 파일에는 루프가 있는 함수가 없습니다.</translation>
</message>
<message>
<source>No iteration lies in this slice.</source>
<translation>이 단면에는 반복이 없습니다.</translation>
</message>
<message>
<source>No local reuse</source>
<translation>로컬 재사용 없음</translation>
</message>
<message>
<source>No loop here is bound to threads, so one lane does the work of a whole warp.</source>
<translation>스레드에 바인딩된 루프가 없어 레인 하나가 워프 전체의 일을 합니다.</translation>
</message>
<message>
<source>No loop here reaches memory</source>
<translation>메모리에 접근하는 루프가 없습니다</translation>
</message>
<message>
<source>No loop is bound to a GPU's blocks, so there is no CUDA.</source>
<translation>GPU의 블록에 바인딩된 루프가 없어 CUDA 코드가 없습니다.</translation>
</message>
<message>
<source>No loop is bound to threads yet, so one thread copies.</source>
<translation>아직 스레드에 바인딩된 루프가 없어 스레드 하나가 복사합니다.</translation>
</message>
<message>
<source>No loop is shared among CPU threads.</source>
<translation>CPU 스레드에 나누어 맡긴 루프가 없습니다.</translation>
</message>
<message>
<source>No loop order suits both arrays, but tiles do.</source>
<translation>두 배열 모두에 맞는 루프 순서는 없지만, 타일링은 둘 다에 맞습니다.</translation>
</message>
<message>
<source>No mapping fits this machine.</source>
<translation>이 머신에 맞는 매핑이 없습니다.</translation>
</message>
<message>
<source>No mapping found beats a point of the front in both energy and cycles. Click one to see its schedule.</source>
<translation>찾은 매핑 중에는 에너지와 사이클 모두에서 경계 위의 점보다 나은 것이 없습니다. 점을 클릭하면 스케줄이 보입니다.</translation>
</message>
<message>
<source>No message was stale this time, though only fences promise it</source>
<translation>이번에는 낡은 메시지가 없었지만, 이를 보장하는 것은 펜스뿐입니다</translation>
</message>
<message>
<source>No one dataflow fits every layer</source>
<translation>모든 레이어에 들어맞는 데이터플로는 없습니다</translation>
</message>
<message>
<source>No one dataflow suits every layer: %1 take turns to win</source>
<translation>모든 레이어에 맞는 데이터플로는 없습니다. %1가지가 번갈아 앞섭니다</translation>
</message>
<message>
<source>No other thread can come between an update's read and its write, so threads may add to the same element without losing a term. The loop may then run in parallel, but threads that update one element wait for each other.</source>
<translation>갱신의 읽기와 쓰기 사이에 다른 스레드가 끼어들 수 없으므로, 여러 스레드가 같은 원소에 더해도 항이 빠지지 않습니다. 루프를 병렬로 실행할 수 있지만, 같은 원소를 갱신하는 스레드들은 서로 기다립니다.</translation>
</message>
<message>
<source>No other thread can come between the read and the write.</source>
<translation>읽기와 쓰기 사이에 다른 스레드가 끼어들 수 없습니다.</translation>
</message>
<message>
<source>No point can be scheduled</source>
<translation>스케줄을 적용할 수 있는 점이 없습니다</translation>
</message>
<message>
<source>No points yet</source>
<translation>아직 점이 없습니다</translation>
</message>
<message>
<source>No schedule</source>
<translation>스케줄 없음</translation>
</message>
<message>
<source>No schedule was found that runs.</source>
<translation>실행되는 스케줄을 찾지 못했습니다.</translation>
</message>
<message>
<source>No section has all these words.</source>
<translation>이 단어가 모두 들어 있는 절이 없습니다.</translation>
</message>
<message>
<source>No step is legal here</source>
<translation>여기에 적용할 수 있는 단계가 없습니다</translation>
</message>
<message>
<source>No step is refused.</source>
<translation>거부되는 단계가 없습니다.</translation>
</message>
<message>
<source>No steps yet</source>
<translation>아직 단계가 없습니다</translation>
</message>
<message>
<source>No term has these words.</source>
<translation>이 낱말이 들어간 용어가 없습니다.</translation>
</message>
<message>
<source>No thread may overwrite shared memory while another still reads it.</source>
<translation>다른 스레드가 아직 읽는 동안에는 공유 메모리를 덮어쓰면 안 됩니다.</translation>
</message>
<message>
<source>No thread may read shared memory until all have written their part.</source>
<translation>모든 스레드가 자기 몫을 쓰기 전에는 아무도 공유 메모리를 읽으면 안 됩니다.</translation>
</message>
<message>
<source>No thread of the block has written this element, so it can hold any value.</source>
<translation>블록의 어느 스레드도 이 원소에 쓰지 않았으므로 어떤 값이든 들어 있을 수 있습니다.</translation>
</message>
<message>
<source>No thread of this launch owns %1.</source>
<translation>이 런치에는 %1을 맡은 스레드가 없습니다.</translation>
</message>
<message>
<source>No two lanes of this warp want the same element.</source>
<translation>이 워프에는 같은 원소를 원하는 레인이 없습니다.</translation>
</message>
<message>
<source>No version has run yet</source>
<translation>아직 실행한 버전이 없습니다</translation>
</message>
<message>
<source>No warp of this kernel does anything.</source>
<translation>이 커널의 워프는 아무 일도 하지 않습니다.</translation>
</message>
<message>
<source>No warp runs</source>
<translation>실행되는 워프가 없습니다</translation>
</message>
<message>
<source>No word is reused</source>
<translation>재사용되는 워드가 없습니다</translation>
</message>
<message>
<source>No.</source>
<translation>번호</translation>
</message>
<message>
<source>No: conflicts in %1</source>
<translation>아니요: %1에서 충돌합니다</translation>
</message>
<message>
<source>No: too large for %1</source>
<translation>아니요: %1보다 큽니다</translation>
</message>
<message>
<source>Not all of them stay at once, but a line has to stay only until its last use. Each line is fetched about once for the tile.</source>
<translation>모두 동시에 남아 있지는 않지만, 라인은 마지막으로 쓰일 때까지만 있으면 됩니다. 타일 하나에 각 라인을 약 한 번씩 읽어 옵니다.</translation>
</message>
<message>
<source>Not all threads reach this barrier: %1 has returned before it.</source>
<translation>일부 스레드가 이 배리어에 도달하지 않습니다. %1이(가) 그 전에 반환했습니다.</translation>
</message>
<message>
<source>Not checked yet.</source>
<translation>아직 검사하지 않았습니다.</translation>
</message>
<message>
<source>Not compared</source>
<translation>비교하지 않음</translation>
</message>
<message>
<source>Not compared with %1</source>
<translation>%1과 비교하지 않음</translation>
</message>
<message>
<source>Not compared: the pinned version is a different program</source>
<translation>비교하지 않음: 고정본은 다른 프로그램입니다</translation>
</message>
<message>
<source>Not compared: the program fails at the watched size</source>
<translation>비교하지 않음: 프로그램이 관찰 규모에서 실패합니다</translation>
</message>
<message>
<source>Not compared: the program has an error</source>
<translation>비교하지 않음: 프로그램에 오류가 있습니다</translation>
</message>
<message>
<source>Not even one block fits</source>
<translation>블록이 하나도 들어가지 않습니다</translation>
</message>
<message>
<source>Not even one block fits a multiprocessor, for lack of %1.</source>
<translation>%1이 부족해 멀티프로세서에 블록이 하나도 들어가지 않습니다.</translation>
</message>
<message>
<source>Not even one iteration fits in %1</source>
<translation>반복 한 번도 %1에 들어가지 않습니다</translation>
</message>
<message>
<source>Not every thread would reach one there. Move the thread loops inwards with %1 or %2.</source>
<translation>그곳의 배리어에는 모든 스레드가 도달하지 못합니다. %1이나 %2으로 스레드 루프를 안쪽으로 옮기세요.</translation>
</message>
<message>
<source>Not measured, since the run was emulated.</source>
<translation>에뮬레이션으로 실행했으므로 측정하지 않았습니다.</translation>
</message>
<message>
<source>Not quite.</source>
<translation>아쉽네요.</translation>
</message>
<message>
<source>Not saved</source>
<translation>저장하지 않음</translation>
</message>
<message>
<source>Notes in a window of their &amp;own</source>
<translation>노트를 별도 창에(&amp;O)</translation>
</message>
<message>
<source>Nothing can be read from outside. Make a size a parameter, as in %1.</source>
<translation>외부 입력은 읽을 수 없습니다. 크기는 %1처럼 매개변수로 만드세요.</translation>
</message>
<message>
<source>Nothing caps occupancy</source>
<translation>점유율을 제한하는 것이 없습니다</translation>
</message>
<message>
<source>Nothing computes %1.</source>
<translation>%1을 계산하는 곳이 없습니다.</translation>
</message>
<message>
<source>Nothing crosses the network: each PE works on what it holds.</source>
<translation>네트워크를 지나는 것이 없습니다. 각 PE는 가지고 있는 데이터로 일합니다.</translation>
</message>
<message>
<source>Nothing found beats your schedule in %1</source>
<translation>%1에서 내 스케줄보다 나은 것을 찾지 못했습니다</translation>
</message>
<message>
<source>Nothing happens to it.</source>
<translation>이 원소에는 아무 일도 일어나지 않습니다.</translation>
</message>
<message>
<source>Nothing here branches</source>
<translation>분기가 없습니다</translation>
</message>
<message>
<source>Nothing here reaches memory</source>
<translation>메모리에 접근하는 것이 없습니다</translation>
</message>
<message>
<source>Nothing inside %1 uses %2.</source>
<translation>%1 안에서는 %2을 사용하지 않습니다.</translation>
</message>
<message>
<source>Nothing is launched</source>
<translation>런치하는 것이 없습니다</translation>
</message>
<message>
<source>Nothing is loaded for the tile %1.</source>
<translation>타일 %1에는 아무것도 읽어 오지 않습니다.</translation>
</message>
<message>
<source>Nothing is staged yet</source>
<translation>아직 스테이징한 것이 없습니다</translation>
</message>
<message>
<source>Nothing launches %1, so it is launched as %2.</source>
<translation>%1을 런치하는 코드가 없어 %2로 런치합니다.</translation>
</message>
<message>
<source>Nothing misses</source>
<translation>미스가 없습니다</translation>
</message>
<message>
<source>Nothing orders the two threads' accesses, so either can come first.</source>
<translation>두 스레드의 접근 순서를 정하는 것이 없어 어느 쪽이든 먼저 일어날 수 있습니다.</translation>
</message>
<message>
<source>Nothing tells the arguments of the template %1.</source>
<translation>템플릿 %1의 인자를 알 수 없습니다.</translation>
</message>
<message>
<source>Nothing touches global memory</source>
<translation>전역 메모리에 접근하지 않습니다</translation>
</message>
<message>
<source>Nothing touches shared memory</source>
<translation>공유 메모리에 접근하지 않습니다</translation>
</message>
<message>
<source>Nothing waits for it.</source>
<translation>아무것도 이를 기다리지 않습니다.</translation>
</message>
<message>
<source>Nothing was changed.</source>
<translation>바뀐 것이 없습니다.</translation>
</message>
<message>
<source>Now</source>
<translation>현재</translation>
</message>
<message>
<source>Now %1. %2</source>
<translation>현재 %1. %2</translation>
</message>
<message>
<source>Number of caches</source>
<translation>캐시 개수</translation>
</message>
<message>
<source>Occupancy allows this kernel only %1 on a scheduler.</source>
<translation>점유율 때문에 이 커널은 스케줄러당 %1개만 올릴 수 있습니다.</translation>
</message>
<message>
<source>Occupancy and its limits</source>
<translation>점유율과 그 제한 요인</translation>
</message>
<message>
<source>Occupancy by block size</source>
<translation>블록 크기별 점유율</translation>
</message>
<message>
<source>Occupancy by registers</source>
<translation>레지스터 수별 점유율</translation>
</message>
<message>
<source>Occupancy by shared memory</source>
<translation>공유 메모리별 점유율</translation>
</message>
<message>
<source>Of %1 dependences only **reductions** point backwards, and they may.</source>
<translation>의존성 %1개 중 **리덕션**만 시간을 거스르며, 리덕션은 순서가 바뀌어도 됩니다.</translation>
</message>
<message>
<source>Of %1 dependences only **sums** point backwards, and they may.</source>
<translation>의존성 %1개 중 **합**만 시간을 거스르며, 합은 그래도 됩니다.</translation>
</message>
<message>
<source>Of a long history, list the part around this access, instruction or cycle.</source>
<translation>이력이 길면 이 접근, 명령어 또는 사이클 주변만 나열합니다.</translation>
</message>
<message>
<source>Of shared memory. Each serves one word a wavefront.</source>
<translation>공유 메모리의 뱅크 수입니다. 각 뱅크는 웨이브프런트마다 워드 하나를 처리합니다.</translation>
</message>
<message>
<source>Of those cycles, %1 fill and drain the array, and %2 wait for data.</source>
<translation>그중 %1사이클은 어레이를 채우고 비우는 데, %2사이클은 데이터를 기다리는 데 씁니다.</translation>
</message>
<message>
<source>Offset</source>
<translation>오프셋</translation>
</message>
<message>
<source>On %1</source>
<translation>머신: %1</translation>
</message>
<message>
<source>On a tensor core one factor follows the rows and the depth, and the other the depth and the columns, in the lanes that the hardware fixes.</source>
<translation>텐서 코어에서는 하드웨어가 정한 레인에 따라, 한 인수는 행과 깊이를, 다른 인수는 깊이와 열을 따라갑니다.</translation>
</message>
<message>
<source>On average, %1 of a warp's %2 lanes run this line. The others are idle, and the warp takes just as long.</source>
<translation>워프의 레인 %2개 가운데 평균 %1개가 이 줄을 실행합니다. 나머지는 쉬지만 워프가 걸리는 시간은 같습니다.</translation>
</message>
<message>
<source>On these inputs, rounding errors swamp the results of %1, so a comparison proves nothing. Try other inputs or smaller sizes.</source>
<translation>이 입력에서는 반올림 오차가 %1의 결과를 압도하므로 비교해도 의미가 없습니다. 입력을 바꾸거나 크기를 줄여 보세요.</translation>
</message>
<message>
<source>On this CPU it runs %1 faster</source>
<translation>이 CPU에서 %1 빨라집니다</translation>
</message>
<message>
<source>On this CPU it runs %1 slower</source>
<translation>이 CPU에서 %1 느려집니다</translation>
</message>
<message>
<source>On this CPU it runs no faster</source>
<translation>이 CPU에서는 빨라지지 않습니다</translation>
</message>
<message>
<source>On this machine %1 is skipped.</source>
<translation>이 머신에서는 %1을 건너뜁니다.</translation>
</message>
<message>
<source>One SIMD (vector) instruction does the work of several neighbouring iterations. It works best on an innermost loop that accesses consecutive elements. The step is refused if one iteration writes an element that another one uses.</source>
<translation>SIMD(벡터) 명령어 하나가 이웃한 여러 반복의 계산을 합니다. 연속된 원소에 접근하는 가장 안쪽 루프에 가장 효과적입니다. 한 반복이 쓰는 원소를 다른 반복이 사용하면 거부됩니다.</translation>
</message>
<message>
<source>One block writes a message and raises a flag. Another sees the flag and reads the message, which may still be the old one unless both call %1.</source>
<translation>한 블록이 메시지를 쓰고 플래그를 올립니다. 다른 블록이 플래그를 보고 메시지를 읽는데, 양쪽 모두 %1을 호출하지 않으면 예전 메시지일 수 있습니다.</translation>
</message>
<message>
<source>One chain of arrows passes through them all.</source>
<translation>화살표 사슬 하나가 모두를 지납니다.</translation>
</message>
<message>
<source>One dataflow for all layers costs at least %1 more</source>
<translation>모든 레이어에 한 데이터플로만 쓰면 적어도 %1 더 듭니다</translation>
</message>
<message>
<source>One for each core</source>
<translation>코어마다 하나</translation>
</message>
<message>
<source>One instruction adds four products of bytes to each SIMD lane.</source>
<translation>명령어 하나가 각 SIMD 레인에 바이트 곱 네 개를 더합니다.</translation>
</message>
<message>
<source>One long loop runs the iterations of two nested loops, in the same order. It helps when the outer loop alone has too few iterations to keep all threads busy.</source>
<translation>긴 루프 하나가 중첩된 두 루프의 반복을 같은 순서로 실행합니다. 바깥 루프의 반복만으로는 모든 스레드에 일을 줄 수 없을 때 도움이 됩니다.</translation>
</message>
<message>
<source>One loop becomes several, each with one part of the body. This is the opposite of fusion. It can separate a statement that may run in parallel from one that may not.</source>
<translation>루프 하나가 본문을 나눠 가진 여러 루프가 됩니다. 융합의 반대입니다. 병렬로 실행할 수 있는 문장을 그렇지 않은 문장과 분리할 수 있습니다.</translation>
</message>
<message>
<source>One loop becomes two. The outer loop counts the tiles, and the inner loop counts the iterations within a tile. The iterations still run in the same order, but later steps can now treat the two loops differently.</source>
<translation>루프 하나가 둘이 됩니다. 바깥 루프는 타일을 세고, 안쪽 루프는 타일 안의 반복을 셉니다. 반복 순서는 그대로지만, 이후 단계에서 두 루프를 다르게 다룰 수 있습니다.</translation>
</message>
<message>
<source>One loop has no order to change.</source>
<translation>루프 하나로는 바꿀 순서가 없습니다.</translation>
</message>
<message>
<source>One of the limits on occupancy.</source>
<translation>점유율을 제한하는 요인 중 하나입니다.</translation>
</message>
<message>
<source>One per core</source>
<translation>코어마다 하나</translation>
</message>
<message>
<source>One probe needs it. It comes with the CUDA toolkit.</source>
<translation>프로브 하나에 필요합니다. CUDA 툴킷에 들어 있습니다.</translation>
</message>
<message>
<source>One processor</source>
<translation>프로세서 1개</translation>
</message>
<message>
<source>One rank has nobody to talk to</source>
<translation>랭크가 하나면 통신할 상대가 없습니다</translation>
</message>
<message>
<source>One read of %1 feeds %2 PEs.</source>
<translation>%1을 PE %2개가 함께 받습니다.</translation>
</message>
<message>
<source>One sector serves them all.</source>
<translation>섹터 하나로 모두 처리합니다.</translation>
</message>
<message>
<source>One thread does it all. If no iteration needs another, try %1 and %2.</source>
<translation>스레드 하나가 모두 처리합니다. 반복들이 서로 독립이면 %1과 %2를 써 보세요.</translation>
</message>
<message>
<source>One thread does it all. If no iteration needs another, try %1, %2, %3.</source>
<translation>스레드 하나가 모두 처리합니다. 반복들이 서로 독립이면 %1, %2, %3을 써 보세요.</translation>
</message>
<message>
<source>One thread follows a ring of indices through each memory space, so that every load waits for the one before.</source>
<translation>스레드 하나가 각 메모리 공간에서 고리 모양의 인덱스를 따라가므로, 모든 로드가 앞의 로드를 기다립니다.</translation>
</message>
<message>
<source>One thread waits at a barrier that another thread of its block passes by.</source>
<translation>한 스레드가 기다리는 배리어를 같은 블록의 다른 스레드가 지나칩니다.</translation>
</message>
<message>
<source>One thread, and what more could gain</source>
<translation>스레드 하나, 그리고 늘렸을 때 기대되는 이득</translation>
</message>
<message>
<source>One tile touches %1 cache lines, and %2 holds %3. %4</source>
<translation>타일 하나가 캐시 라인 %1개에 접근하고, %2에는 %3개가 들어갑니다. %4</translation>
</message>
<message>
<source>Only a GPU has such memory.</source>
<translation>그런 메모리는 GPU에만 있습니다.</translation>
</message>
<message>
<source>Only a GPU's shared memory can be filled in the background.</source>
<translation>백그라운드에서 채울 수 있는 것은 GPU의 공유 메모리뿐입니다.</translation>
</message>
<message>
<source>Only a part of the run was checked for faults. %1 checks more of it.</source>
<translation>실행의 일부만 결함을 검사했습니다. %1 명령은 더 많은 부분을 검사합니다.</translation>
</message>
<message>
<source>Only a run can tell how many iterations %1 has, so no step on it can be proved safe.</source>
<translation>%1의 반복 횟수는 실행해 보아야 알 수 있으므로, 이 루프에는 어떤 단계도 안전하다고 증명할 수 없습니다.</translation>
</message>
<message>
<source>Only a run can tell which iterations these loops have.</source>
<translation>이 루프들이 어떤 반복을 실행하는지는 실행해 보아야 알 수 있습니다.</translation>
</message>
<message>
<source>Only a scalar or an array's element can be assigned.</source>
<translation>스칼라나 배열의 원소에만 대입할 수 있습니다.</translation>
</message>
<message>
<source>Only a variable or an element has an address.</source>
<translation>변수나 원소만 주소를 가집니다.</translation>
</message>
<message>
<source>Only an accelerator has a dataflow.</source>
<translation>데이터플로는 가속기에만 있습니다.</translation>
</message>
<message>
<source>Only an accelerator has transfers to list.</source>
<translation>전송 목록은 가속기에만 있습니다.</translation>
</message>
<message>
<source>Only an array in memory whose subscripts the loops decide can be prefetched, and %1 is none.</source>
<translation>메모리에 있고 루프가 첨자를 정하는 배열만 프리페치할 수 있는데, %1은 그렇지 않습니다.</translation>
</message>
<message>
<source>Only an array's name can stand here.</source>
<translation>여기에는 배열 이름만 올 수 있습니다.</translation>
</message>
<message>
<source>Only an array, or a pointer to data of a known type, can stand here.</source>
<translation>여기에는 배열이나, 타입이 정해진 데이터를 가리키는 포인터만 올 수 있습니다.</translation>
</message>
<message>
<source>Only loops that do nothing but compute %1 can move. Try %2, or declare temporaries inside them.</source>
<translation>%1만 계산하는 루프만 옮길 수 있습니다. %2을 써 보거나 임시 변수를 그 안에서 선언하세요.</translation>
</message>
<message>
<source>Only misses</source>
<translation>미스만</translation>
</message>
<message>
<source>Only name what lacks a recording.</source>
<translation>기록이 없는 것을 나열만 합니다.</translation>
</message>
<message>
<source>Only one thread runs on the whole GPU</source>
<translation>GPU 전체에서 스레드 하나만 실행됩니다</translation>
</message>
<message>
<source>Only one version has run so far</source>
<translation>실행한 버전은 아직 하나뿐입니다</translation>
</message>
<message>
<source>Only one version has this count so far</source>
<translation>이 수치가 있는 버전은 아직 하나뿐입니다</translation>
</message>
<message>
<source>Only one warp runs on the whole GPU</source>
<translation>GPU 전체에서 워프 하나만 실행됩니다</translation>
</message>
<message>
<source>Only reductions of one kind inside the loop can be done in parts. %1</source>
<translation>루프 안에 있는 한 종류의 리덕션만 나누어 계산할 수 있습니다. %1</translation>
</message>
<message>
<source>Only the model's machine can be varied. A real run uses the real hardware.</source>
<translation>모델의 머신만 바꿔 볼 수 있습니다. 실제 실행은 실제 하드웨어를 씁니다.</translation>
</message>
<message>
<source>Only the race lost any increment.</source>
<translation>증가가 사라진 것은 경쟁 상태뿐입니다.</translation>
</message>
<message>
<source>Open</source>
<translation>열기</translation>
</message>
<message>
<source>Open &amp;recent</source>
<translation>최근 파일(&amp;R)</translation>
</message>
<message>
<source>Open a &amp;C file with macros…</source>
<translation>매크로를 지정해 C 파일 열기(&amp;C)…</translation>
</message>
<message>
<source>Open a C file</source>
<translation>C 파일 열기</translation>
</message>
<message>
<source>Open a file…</source>
<translation>파일 열기…</translation>
</message>
<message>
<source>Open a folder of lessons…</source>
<translation>수업 폴더 열기…</translation>
</message>
<message>
<source>Open a layer</source>
<translation>레이어 열기</translation>
</message>
<message>
<source>Open a machine</source>
<translation>머신 열기</translation>
</message>
<message>
<source>Open a machine file…</source>
<translation>머신 파일 열기…</translation>
</message>
<message>
<source>Open a version</source>
<translation>버전 열기</translation>
</message>
<message>
<source>Open lessons</source>
<translation>수업 열기</translation>
</message>
<message>
<source>Open the file again to load it.</source>
<translation>불러오려면 파일을 다시 여세요.</translation>
</message>
<message>
<source>Open the file in the program that wrote it, and save it again with the encoding UTF-8.</source>
<translation>파일을 작성한 프로그램에서 열고, 인코딩을 UTF-8로 지정하여 다시 저장하세요.</translation>
</message>
<message>
<source>Open the file that holds the kernel.</source>
<translation>커널이 들어 있는 파일을 여세요.</translation>
</message>
<message>
<source>Open the source file that it was made from.</source>
<translation>이 파일을 만든 소스 파일을 여세요.</translation>
</message>
<message>
<source>Open this layer</source>
<translation>이 레이어 열기</translation>
</message>
<message>
<source>OpenMP × %1</source>
<translation>OpenMP × %1</translation>
</message>
<message>
<source>Opens this code, and plays its accesses to memory (Ctrl+Enter)</source>
<translation>이 코드를 열고 메모리 접근을 재생합니다 (Ctrl+Enter)</translation>
</message>
<message>
<source>Optional. Many virtual machines have none; elsewhere, set %1 to 2.</source>
<translation>선택 사항입니다. 가상 머신에는 없는 경우가 많고, 그 밖에는 %1을 2로 설정하세요.</translation>
</message>
<message>
<source>Or else</source>
<translation>또는</translation>
</message>
<message>
<source>Or open an example</source>
<translation>또는 예제 열기</translation>
</message>
<message>
<source>Order</source>
<translation>순서</translation>
</message>
<message>
<source>Order its fields from the largest to the smallest, and do not pack it.</source>
<translation>필드를 큰 것부터 작은 것 순서로 배치하고 packed 지정을 없애세요.</translation>
</message>
<message>
<source>Other references fetch its lines</source>
<translation>다른 참조가 라인을 가져옵니다</translation>
</message>
<message>
<source>Other work was not saved when Tilescope last stopped.</source>
<translation>Tilescope가 지난번에 멈췄을 때 저장되지 않은 작업이 더 있습니다.</translation>
</message>
<message>
<source>Out of bounds</source>
<translation>범위 초과</translation>
</message>
<message>
<source>Output</source>
<translation>출력</translation>
</message>
<message>
<source>Output-stationary</source>
<translation>출력 고정</translation>
</message>
<message>
<source>PCIe</source>
<translation>PCIe</translation>
</message>
<message>
<source>PCIe link of %1 GB/s</source>
<translation>%1 GB/s PCIe 링크</translation>
</message>
<message>
<source>PCIe root</source>
<translation>PCIe 루트</translation>
</message>
<message>
<source>PCIe switch</source>
<translation>PCIe 스위치</translation>
</message>
<message>
<source>PCIe topology</source>
<translation>PCIe 토폴로지</translation>
</message>
<message>
<source>PDF (*.pdf)</source>
<translation>PDF (*.pdf)</translation>
</message>
<message>
<source>PE array</source>
<translation>PE 어레이</translation>
</message>
<message>
<source>PEs</source>
<translation>PE</translation>
</message>
<message>
<source>PEs along %1</source>
<translation>%1 방향 PE 수</translation>
</message>
<message>
<source>PEs busy</source>
<translation>PE 가동률</translation>
</message>
<message>
<source>Pad the array instead of testing for its edge.</source>
<translation>가장자리를 검사하는 대신 배열을 패딩하세요.</translation>
</message>
<message>
<source>Padding</source>
<translation>패딩</translation>
</message>
<message>
<source>Pads %1 with zeros.</source>
<translation>%1을 0으로 패딩합니다.</translation>
</message>
<message>
<source>Page</source>
<translation>페이지</translation>
</message>
<message>
<source>Page of the manual</source>
<translation>설명서 페이지</translation>
</message>
<message>
<source>Pageable and pinned copies</source>
<translation>페이징 가능 메모리와 고정 메모리의 복사</translation>
</message>
<message>
<source>Parallelism</source>
<translation>병렬화</translation>
</message>
<message>
<source>Parameters and constants never change; use a new scalar.</source>
<translation>매개변수와 상수는 바뀌지 않습니다. 새 스칼라를 쓰세요.</translation>
</message>
<message>
<source>Pareto front</source>
<translation>파레토 경계</translation>
</message>
<message>
<source>Pass it an array of numbers.</source>
<translation>수의 배열을 넘기세요.</translation>
</message>
<message>
<source>Pass the pointer that %1 has set.</source>
<translation>%1이 설정한 포인터를 넘기세요.</translation>
</message>
<message>
<source>Pass the whole array, and the offset as a number.</source>
<translation>배열 전체를 넘기고, 오프셋은 수로 따로 넘기세요.</translation>
</message>
<message>
<source>Paste</source>
<translation>붙여넣기</translation>
</message>
<message>
<source>Paste loops in C, a function or a CUDA kernel here.</source>
<translation>C 루프, 함수 또는 CUDA 커널을 여기에 붙여 넣으세요.</translation>
</message>
<message>
<source>Paste or type some code into the box first.</source>
<translation>먼저 상자에 코드를 붙여 넣거나 입력하세요.</translation>
</message>
<message>
<source>Paste your own code</source>
<translation>내 코드 붙여 넣기</translation>
</message>
<message>
<source>Pause</source>
<translation>일시 정지</translation>
</message>
<message>
<source>Peak arithmetic, and each memory level's bandwidth and latency.</source>
<translation>최대 연산 성능과 메모리 계층별 대역폭, 지연 시간입니다.</translation>
</message>
<message>
<source>Peak arithmetic: %1 GFLOP/s in float, %2 in double.
</source>
<translation>최대 연산 성능: float %1 GFLOP/s, double %2.
</translation>
</message>
<message>
<source>Pin it, then change the schedule, a size or the machine. The two run side by side on one clock.</source>
<translation>실험을 고정한 뒤 스케줄, 크기 또는 머신을 바꾸세요. 둘이 같은 시계에 맞춰 나란히 실행됩니다.</translation>
</message>
<message>
<source>Pin it, to race it beside your schedule</source>
<translation>고정해 두고 내 스케줄과 경주시킵니다</translation>
</message>
<message>
<source>Pin the edit</source>
<translation>수정본 고정</translation>
</message>
<message>
<source>Pin this experiment</source>
<translation>이 실험 고정</translation>
</message>
<message>
<source>Pin to compare</source>
<translation>비교용으로 고정</translation>
</message>
<message>
<source>Pinned</source>
<translation>고정본</translation>
</message>
<message>
<source>Pinned. Now change the kernel, a size or the machine.</source>
<translation>고정했습니다. 이제 커널, 크기, 머신 가운데 하나를 바꿔 보세요.</translation>
</message>
<message>
<source>Pinned. Now change the schedule, a size or the machine.</source>
<translation>고정했습니다. 이제 스케줄, 크기 또는 머신을 바꿔 보세요.</translation>
</message>
<message>
<source>Pins this experiment, and races it beside your next edits</source>
<translation>이 실험을 고정해 두고 다음 수정본과 경주시킵니다</translation>
</message>
<message>
<source>Play</source>
<translation>재생</translation>
</message>
<message>
<source>Play or pause</source>
<translation>재생 또는 일시 정지</translation>
</message>
<message>
<source>Play or pause (Space)</source>
<translation>재생 또는 일시 정지(스페이스)</translation>
</message>
<message>
<source>Play this moment</source>
<translation>이 순간 재생</translation>
</message>
<message>
<source>Point at a band to see the size of a loop's working set.</source>
<translation>띠를 가리키면 루프의 작업 집합 크기가 나옵니다.</translation>
</message>
<message>
<source>Pointers to functions are not supported.</source>
<translation>함수 포인터는 지원하지 않습니다.</translation>
</message>
<message>
<source>Pre&amp;vious view</source>
<translation>이전 보기(&amp;V)</translation>
</message>
<message>
<source>Predict</source>
<translation>예측</translation>
</message>
<message>
<source>Predict, and measure, at many values of one parameter or two.</source>
<translation>매개변수 한두 개의 여러 값에서 예측하고 측정합니다.</translation>
</message>
<message>
<source>Preemption</source>
<translation>선점</translation>
</message>
<message>
<source>Prefetch</source>
<translation>프리페치</translation>
</message>
<message>
<source>Prefetch: %1</source>
<translation>프리페치: %1</translation>
</message>
<message>
<source>Prefetcher</source>
<translation>프리페처</translation>
</message>
<message>
<source>Prefetching hides the wait, but the line still had to travel.</source>
<translation>프리페치는 대기 시간을 숨길 뿐, 라인은 그래도 이동해야 합니다.</translation>
</message>
<message>
<source>Present</source>
<translation>발표</translation>
</message>
<message>
<source>Press **Check** to see what that computer has.</source>
<translation>**검사**를 누르면 그 컴퓨터에 무엇이 있는지 보여 줍니다.</translation>
</message>
<message>
<source>Preview of the change</source>
<translation>변경 미리 보기</translation>
</message>
<message>
<source>Previous step</source>
<translation>이전 단계</translation>
</message>
<message>
<source>Print addresses and tags in decimal.</source>
<translation>주소와 태그를 10진수로 출력합니다.</translation>
</message>
<message>
<source>Print it as CUDA.</source>
<translation>CUDA로 출력하세요.</translation>
</message>
<message>
<source>Print the probe's program.</source>
<translation>프로브의 프로그램을 출력합니다.</translation>
</message>
<message>
<source>Print the result as JSON.</source>
<translation>결과를 JSON으로 출력합니다.</translation>
</message>
<message>
<source>Print the scheduled nest, or the code that is made from it.</source>
<translation>스케줄을 적용한 루프나 거기서 생성한 코드를 출력합니다.</translation>
</message>
<message>
<source>Probably served by %1: this far into a run, the caches are estimated.</source>
<translation>아마 %1에서 가져옵니다. 실행이 이만큼 진행되면 캐시 상태는 추정값입니다.</translation>
</message>
<message>
<source>Probe</source>
<translation>프로브</translation>
</message>
<message>
<source>Probes</source>
<translation>프로브</translation>
</message>
<message>
<source>Probing</source>
<translation>측정 중</translation>
</message>
<message>
<source>Problems found: %1.</source>
<translation>찾은 문제: %1개.</translation>
</message>
<message>
<source>Processor</source>
<translation>프로세서</translation>
</message>
<message>
<source>Processor and DRAM</source>
<translation>프로세서와 DRAM</translation>
</message>
<message>
<source>Producer, consumer, fence</source>
<translation>생산자, 소비자, 펜스</translation>
</message>
<message>
<source>Program</source>
<translation>프로그램</translation>
</message>
<message>
<source>Program %1  ·</source>
<translation>프로그램 %1  ·</translation>
</message>
<message>
<source>Program text</source>
<translation>프로그램 보기</translation>
</message>
<message>
<source>Progress of the count</source>
<translation>계산 진행률</translation>
</message>
<message>
<source>Progress of the kernel's check and count</source>
<translation>커널 검사와 집계의 진행률</translation>
</message>
<message>
<source>Progress of the real run</source>
<translation>실제 실행 진행률</translation>
</message>
<message>
<source>Progress of the runs</source>
<translation>실행 진행률</translation>
</message>
<message>
<source>Progress of the search</source>
<translation>탐색 진행률</translation>
</message>
<message>
<source>Progress of the sweep</source>
<translation>스윕 진행률</translation>
</message>
<message>
<source>Prove each step of the schedule, or show why it is refused.</source>
<translation>스케줄의 각 단계를 증명하거나 거부되는 이유를 보여 줍니다.</translation>
</message>
<message>
<source>Proved to work:</source>
<translation>증명된 해결책:</translation>
</message>
<message>
<source>Proving</source>
<translation>증명 중</translation>
</message>
<message>
<source>Proving steps…</source>
<translation>단계를 증명하는 중…</translation>
</message>
<message>
<source>Proving the steps</source>
<translation>단계를 증명하는 중</translation>
</message>
<message>
<source>Put %1 before the step to run it anyway.</source>
<translation>그래도 실행하려면 단계 앞에 %1을 붙이세요.</translation>
</message>
<message>
<source>Put %1 between the two accesses, where all threads reach it.</source>
<translation>두 접근 사이의, 모든 스레드가 도달하는 곳에 %1을(를) 넣으세요.</translation>
</message>
<message>
<source>Put a copy of that file in its place.</source>
<translation>링크 대신 그 파일의 복사본을 넣으세요.</translation>
</message>
<message>
<source>Put a space after the colon.</source>
<translation>콜론 뒤에 공백을 넣으세요.</translation>
</message>
<message>
<source>Put a statement inside a loop.</source>
<translation>루프 안에 문장을 넣으세요.</translation>
</message>
<message>
<source>Put it before a statement that runs.</source>
<translation>실행되는 문장 앞에 두세요.</translation>
</message>
<message>
<source>Put it beside this file, or name its folder with %1.</source>
<translation>헤더를 이 파일 옆에 두거나 %1으로 폴더를 지정하세요.</translation>
</message>
<message>
<source>Put it in quotes.</source>
<translation>따옴표로 감싸세요.</translation>
</message>
<message>
<source>Put its characters in an array of %1.</source>
<translation>문자들을 %1 배열에 넣으세요.</translation>
</message>
<message>
<source>Put quotes around a path with spaces</source>
<translation>공백이 있는 경로는 따옴표로 감싸세요</translation>
</message>
<message>
<source>Put the values in an array, and loop over that.</source>
<translation>값을 배열에 넣고 그 배열을 순회하세요.</translation>
</message>
<message>
<source>Put this code in a %1 function.</source>
<translation>이 코드를 %1 함수 안에 넣으세요.</translation>
</message>
<message>
<source>Puts back the step's experiment and view</source>
<translation>이 단계의 실험과 화면을 처음 상태로 되돌립니다</translation>
</message>
<message>
<source>Puts it in the editor (Enter)</source>
<translation>편집기에 엽니다 (Enter)</translation>
</message>
<message>
<source>Puts loops in this order, outermost first.</source>
<translation>루프를 바깥쪽부터 이 순서로 놓습니다.</translation>
</message>
<message>
<source>Race</source>
<translation>경주</translation>
</message>
<message>
<source>Race this experiment against your next edit</source>
<translation>이 실험을 다음 수정본과 경주시켜 보세요</translation>
</message>
<message>
<source>Race, lock and atomic</source>
<translation>경쟁 상태, 락, 원자적 연산</translation>
</message>
<message>
<source>Races it beside the editor's version, and checks each edit against it</source>
<translation>편집 중인 버전과 나란히 재생하고, 편집할 때마다 결과를 대조합니다</translation>
</message>
<message>
<source>Raising %1 beyond %2 gains nothing</source>
<translation>%1을 %2보다 늘려도 이득이 없습니다</translation>
</message>
<message>
<source>Raising %1 from %2 to %3 cuts %4 %5</source>
<translation>%1을 %2에서 %3으로 늘리면 %4가 %5 줄어듭니다</translation>
</message>
<message>
<source>Ran at %1</source>
<translation>실행 완료, %1</translation>
</message>
<message>
<source>Ran in %1</source>
<translation>실행 완료, %1</translation>
</message>
<message>
<source>Ran in the emulator</source>
<translation>에뮬레이터에서 실행함</translation>
</message>
<message>
<source>Random input data</source>
<translation>무작위 입력 데이터</translation>
</message>
<message>
<source>Random numbers come from %1 here. They have the file's ranges, but are other numbers.</source>
<translation>여기서는 난수를 %1에서 얻습니다. 범위는 파일과 같지만 값은 다릅니다.</translation>
</message>
<message>
<source>Ranks and threads give exactly the grid that one thread does.</source>
<translation>랭크와 스레드 모두 스레드 하나로 구한 격자와 정확히 같은 결과를 냅니다.</translation>
</message>
<message>
<source>Ranks and threads give exactly the product that one thread does.</source>
<translation>랭크와 스레드 모두 스레드 하나로 구한 곱과 정확히 같은 결과를 냅니다.</translation>
</message>
<message>
<source>Ranks are processes that share nothing, so rank 0 sends each its rows of A and all of B, and collects C. OpenMP's threads do the same work in place.</source>
<translation>랭크는 아무것도 공유하지 않는 프로세스이므로, 랭크 0이 각 랭크에 A의 해당 행과 B 전체를 보내고 C를 모읍니다. OpenMP 스레드는 같은 일을 제자리에서 합니다.</translation>
</message>
<message>
<source>Read a SCALE-Sim layer table</source>
<translation>SCALE-Sim 레이어 표를 읽습니다</translation>
</message>
<message>
<source>Read by %1</source>
<translation>%1의 읽기</translation>
</message>
<message>
<source>Read from %1</source>
<translation>%1에서 읽음</translation>
</message>
<message>
<source>Read the folder again</source>
<translation>폴더 다시 읽기</translation>
</message>
<message>
<source>Read the manual</source>
<translation>설명서 읽기</translation>
</message>
<message>
<source>Read: %1</source>
<translation>읽기: %1</translation>
</message>
<message>
<source>Reading %1</source>
<translation>%1 읽는 중</translation>
</message>
<message>
<source>Reading the code…</source>
<translation>코드를 읽는 중…</translation>
</message>
<message>
<source>Reading the program</source>
<translation>프로그램을 읽는 중</translation>
</message>
<message>
<source>Reading the trace</source>
<translation>트레이스를 읽는 중</translation>
</message>
<message>
<source>Reads: %1 · Writes: %2 · %3 misses: %4</source>
<translation>읽기: %1 · 쓰기: %2 · %3 미스: %4</translation>
</message>
<message>
<source>Real runs need a C compiler with OpenMP.</source>
<translation>실제 실행에는 OpenMP를 지원하는 C 컴파일러가 필요합니다.</translation>
</message>
<message>
<source>Record the GPU's examples and probes, for computers that have no GPU.</source>
<translation>GPU가 없는 컴퓨터를 위해 GPU 예제와 프로브의 결과를 기록합니다.</translation>
</message>
<message>
<source>Recorded</source>
<translation>기록</translation>
</message>
<message>
<source>Recorded now: %1. Current already: %2. Lacking: %3.</source>
<translation>새로 기록: %1. 이미 최신: %2. 기록 없음: %3.</translation>
</message>
<message>
<source>Recorded on</source>
<translation>기록한 곳</translation>
</message>
<message>
<source>Recorded on %1, as there is no GPU here</source>
<translation>이 컴퓨터에 GPU가 없어 %1에서 기록한 결과</translation>
</message>
<message>
<source>Recorded on %1.</source>
<translation>%1에서 기록했습니다.</translation>
</message>
<message>
<source>Recording %1.</source>
<translation>%1을 기록하는 중입니다.</translation>
</message>
<message>
<source>Recordings need a folder to go to.</source>
<translation>기록을 저장할 폴더가 필요합니다.</translation>
</message>
<message>
<source>Recover &amp;unsaved work</source>
<translation>저장하지 않은 작업 복구(&amp;U)</translation>
</message>
<message>
<source>Reductions and races</source>
<translation>리덕션과 경쟁 상태</translation>
</message>
<message>
<source>Reference</source>
<translation>기준 프로그램</translation>
</message>
<message>
<source>Refused</source>
<translation>거부됨</translation>
</message>
<message>
<source>Region</source>
<translation>영역</translation>
</message>
<message>
<source>Register granule</source>
<translation>레지스터 할당 단위</translation>
</message>
<message>
<source>Register tiles, packing, SIMD and threads speed up the plain triple loop.</source>
<translation>레지스터 타일, 패킹, SIMD, 스레드로 단순한 삼중 루프를 빠르게 합니다.</translation>
</message>
<message>
<source>Registers</source>
<translation>레지스터</translation>
</message>
<message>
<source>Registers a thread</source>
<translation>스레드당 레지스터</translation>
</message>
<message>
<source>Registers an SM</source>
<translation>SM당 레지스터</translation>
</message>
<message>
<source>Registers and shared memory cannot be negative.</source>
<translation>레지스터와 공유 메모리는 음수일 수 없습니다.</translation>
</message>
<message>
<source>Registers cap occupancy at %1</source>
<translation>레지스터가 점유율을 %1로 제한합니다</translation>
</message>
<message>
<source>Registers of each thread.</source>
<translation>스레드당 레지스터 수입니다.</translation>
</message>
<message>
<source>Remove</source>
<translation>제거</translation>
</message>
<message>
<source>Remove a size</source>
<translation>크기 삭제</translation>
</message>
<message>
<source>Remove it, and write the step in the schedule.</source>
<translation>지우고, 스케줄에 단계로 쓰세요.</translation>
</message>
<message>
<source>Remove it, or make the array larger.</source>
<translation>이 값을 지우거나 배열을 키우세요.</translation>
</message>
<message>
<source>Remove it.</source>
<translation>지우세요.</translation>
</message>
<message>
<source>Remove it: a real run times the code.</source>
<translation>지우세요. 시간은 실제 실행이 측정합니다.</translation>
</message>
<message>
<source>Remove level %1</source>
<translation>계층 %1 삭제</translation>
</message>
<message>
<source>Remove my title</source>
<translation>내 제목 지우기</translation>
</message>
<message>
<source>Remove the %1 to make it a %2.</source>
<translation>%1을 지워서 %2으로 만드세요.</translation>
</message>
<message>
<source>Remove the loop's %1.</source>
<translation>루프의 %1을 지우세요.</translation>
</message>
<message>
<source>Remove the mark %1.</source>
<translation>%1 표시를 지우세요.</translation>
</message>
<message>
<source>Remove the reference</source>
<translation>기준 프로그램 제거</translation>
</message>
<message>
<source>Remove the steps</source>
<translation>단계 모두 지우기</translation>
</message>
<message>
<source>Remove this level</source>
<translation>이 계층 삭제</translation>
</message>
<message>
<source>Remove this step</source>
<translation>이 단계 삭제</translation>
</message>
<message>
<source>Removes it from the table (Delete)</source>
<translation>표에서 지웁니다 (Delete)</translation>
</message>
<message>
<source>Rename</source>
<translation>이름 변경</translation>
</message>
<message>
<source>Repeats the body, fully if no number is given.</source>
<translation>본문을 되풀이해 씁니다. 수를 주지 않으면 모두 펼칩니다.</translation>
</message>
<message>
<source>Replacement</source>
<translation>교체 정책</translation>
</message>
<message>
<source>Report as PDF…</source>
<translation>PDF 보고서…</translation>
</message>
<message>
<source>Requests are coalesced</source>
<translation>요청이 병합됩니다</translation>
</message>
<message>
<source>Requests over time</source>
<translation>시간에 따른 요청</translation>
</message>
<message>
<source>Requests that read it: %1 · that write it: %2</source>
<translation>읽는 요청: %1 · 쓰는 요청: %2</translation>
</message>
<message>
<source>Requests use only %1 of a warp's %2 lanes</source>
<translation>요청이 워프의 레인 %2개 중 %1개만 사용합니다</translation>
</message>
<message>
<source>Reserved shared memory</source>
<translation>예약된 공유 메모리</translation>
</message>
<message>
<source>Reset this step</source>
<translation>이 단계 되돌리기</translation>
</message>
<message>
<source>Reset zoom</source>
<translation>전체 보기</translation>
</message>
<message>
<source>Resize a tile</source>
<translation>타일 크기 변경</translation>
</message>
<message>
<source>Result</source>
<translation>결과</translation>
</message>
<message>
<source>Results</source>
<translation>결과</translation>
</message>
<message>
<source>Results match</source>
<translation>결과 일치</translation>
</message>
<message>
<source>Retitle or export…</source>
<translation>제목 변경, 내보내기…</translation>
</message>
<message>
<source>Retitle…</source>
<translation>제목 변경…</translation>
</message>
<message>
<source>Return a subscript in place of a pointer.</source>
<translation>포인터 대신 첨자를 반환하세요.</translation>
</message>
<message>
<source>Retype it in ASCII, or put it in a comment.</source>
<translation>ASCII로 다시 입력하거나 주석 안에 넣으세요.</translation>
</message>
<message>
<source>Reuse distances</source>
<translation>재사용 거리</translation>
</message>
<message>
<source>Right.</source>
<translation>맞았습니다.</translation>
</message>
<message>
<source>Roofline</source>
<translation>루프라인</translation>
</message>
<message>
<source>Round a quotient up, as in %1.</source>
<translation>%1처럼 몫을 올림하세요.</translation>
</message>
<message>
<source>Rounding changes, since the terms are added in another order.</source>
<translation>항을 더하는 순서가 달라져 반올림이 달라집니다.</translation>
</message>
<message>
<source>Row</source>
<translation>행</translation>
</message>
<message>
<source>Row-stationary</source>
<translation>행 고정</translation>
</message>
<message>
<source>Row-stationary is for 2-D convolutions, and this is not one.</source>
<translation>행 고정은 2차원 합성곱을 위한 것인데, 이것은 그렇지 않습니다.</translation>
</message>
<message>
<source>Run %1 on %2</source>
<translation>%1 루프를 %2에서 실행</translation>
</message>
<message>
<source>Run %1 sequentially</source>
<translation>%1 순차 실행</translation>
</message>
<message>
<source>Run after every &amp;edit</source>
<translation>수정할 때마다 실행(&amp;E)</translation>
</message>
<message>
<source>Run again</source>
<translation>다시 실행</translation>
</message>
<message>
<source>Run all</source>
<translation>모두 실행</translation>
</message>
<message>
<source>Run each edit</source>
<translation>수정할 때마다 실행</translation>
</message>
<message>
<source>Run for real</source>
<translation>실제로 실행</translation>
</message>
<message>
<source>Run it</source>
<translation>실행</translation>
</message>
<message>
<source>Run it again once the other computer can be reached.</source>
<translation>그 컴퓨터에 다시 연결되면 실행하세요.</translation>
</message>
<message>
<source>Run on another computer: "ssh HOST".</source>
<translation>다른 컴퓨터에서 실행합니다: "ssh HOST".</translation>
</message>
<message>
<source>Run on: %1</source>
<translation>실행한 곳: %1</translation>
</message>
<message>
<source>Run the experiment for real first.</source>
<translation>먼저 실험을 실제로 실행합니다.</translation>
</message>
<message>
<source>Run the iterations of %1 on</source>
<translation>%1의 반복을 실행할 곳</translation>
</message>
<message>
<source>Run the probe</source>
<translation>프로브 실행</translation>
</message>
<message>
<source>Run this variant</source>
<translation>이 변형 실행</translation>
</message>
<message>
<source>Run through</source>
<translation>연결 명령</translation>
</message>
<message>
<source>Run through the iterations</source>
<translation>반복을 차례로 재생</translation>
</message>
<message>
<source>Running</source>
<translation>실행 중</translation>
</message>
<message>
<source>Running code</source>
<translation>실행 중인 코드</translation>
</message>
<message>
<source>Running this variant…</source>
<translation>이 변형을 실행하는 중…</translation>
</message>
<message>
<source>Running, after the steps</source>
<translation>단계를 적용한 실행 코드</translation>
</message>
<message>
<source>Running…</source>
<translation>실행 중…</translation>
</message>
<message>
<source>Runs a loop's iterations from last to first.</source>
<translation>루프의 반복을 마지막부터 거꾸로 실행합니다.</translation>
</message>
<message>
<source>Runs a loop's iterations in SIMD lanes.</source>
<translation>루프의 반복을 SIMD 레인에서 실행합니다.</translation>
</message>
<message>
<source>Runs a small product on tensor cores, or as a CPU's dot product of bytes.</source>
<translation>작은 행렬 곱을 텐서 코어나 CPU의 바이트 내적 명령어로 실행합니다.</translation>
</message>
<message>
<source>Runs each iteration at a later index.</source>
<translation>각 반복을 더 뒤의 인덱스에서 실행합니다.</translation>
</message>
<message>
<source>Runs each kept version and the current one, at its real size</source>
<translation>보관한 버전과 현재 버전을 각각의 실제 크기로 실행합니다</translation>
</message>
<message>
<source>Runs short last tiles at full length, on buffers padded with zeros.</source>
<translation>짧은 마지막 타일을 0으로 패딩한 버퍼에서 온전한 길이로 실행합니다.</translation>
</message>
<message>
<source>SIMD lanes</source>
<translation>SIMD 레인</translation>
</message>
<message>
<source>SMs: %1; warps of %2 threads; %3 sectors; %4 banks; L2: %5</source>
<translation>SM: %1개; 워프당 스레드 %2개; %3 섹터; 뱅크 %4개; L2: %5</translation>
</message>
<message>
<source>Same program as the pinned version</source>
<translation>고정본과 같은 프로그램입니다</translation>
</message>
<message>
<source>Same results as %1</source>
<translation>결과가 %1과 같습니다</translation>
</message>
<message>
<source>Save</source>
<translation>저장</translation>
</message>
<message>
<source>Save &amp;as…</source>
<translation>다른 이름으로 저장(&amp;A)…</translation>
</message>
<message>
<source>Save a handout…</source>
<translation>유인물 저장…</translation>
</message>
<message>
<source>Save a worksheet…</source>
<translation>활동지 저장…</translation>
</message>
<message>
<source>Save it to keep it.</source>
<translation>남겨 두려면 저장하세요.</translation>
</message>
<message>
<source>Save my answers</source>
<translation>내 답안 저장</translation>
</message>
<message>
<source>Save my answers…</source>
<translation>내 답안 저장…</translation>
</message>
<message>
<source>Save the code as a .cpp or .cu file, and open that.</source>
<translation>코드를 .cpp 파일이나 .cu 파일로 저장한 뒤 그 파일을 여세요.</translation>
</message>
<message>
<source>Save your changes to this experiment first?</source>
<translation>이 실험의 변경 내용을 먼저 저장할까요?</translation>
</message>
<message>
<source>Saved %1.</source>
<translation>%1을 저장했습니다.</translation>
</message>
<message>
<source>Say how many blocks a GPU's multiprocessor holds, and what limits them.</source>
<translation>GPU의 멀티프로세서에 블록이 몇 개 들어가는지, 무엇이 이를 제한하는지 알려 줍니다.</translation>
</message>
<message>
<source>Say which compilers, drivers and libraries were found, and how to get the rest.</source>
<translation>찾은 컴파일러, 드라이버, 라이브러리와 나머지를 구하는 방법을 알려 줍니다.</translation>
</message>
<message>
<source>Schedule</source>
<translation>스케줄</translation>
</message>
<message>
<source>Schedule &amp;steps, before and after</source>
<translation>스케줄 단계의 적용 전과 후(&amp;S)</translation>
</message>
<message>
<source>Scheduled nest</source>
<translation>스케줄을 적용한 루프</translation>
</message>
<message>
<source>Scheduler</source>
<translation>스케줄러</translation>
</message>
<message>
<source>Schedulers an SM</source>
<translation>SM당 스케줄러</translation>
</message>
<message>
<source>Schedules</source>
<translation>스케줄</translation>
</message>
<message>
<source>Score of chart %1</source>
<translation>차트 %1의 지표</translation>
</message>
<message>
<source>Score of the chart</source>
<translation>차트의 지표</translation>
</message>
<message>
<source>Search</source>
<translation>탐색</translation>
</message>
<message>
<source>Search for the best schedule.</source>
<translation>가장 좋은 스케줄을 탐색합니다.</translation>
</message>
<message>
<source>Search for this long: 30 by default, or 4 on an accelerator.</source>
<translation>탐색 시간입니다. 기본값은 30이고, 가속기에서는 4입니다.</translation>
</message>
<message>
<source>Search in either language</source>
<translation>한국어나 영어로 검색</translation>
</message>
<message>
<source>Search one dataflow, such as weight-stationary.</source>
<translation>weight-stationary 같은 데이터플로 하나만 탐색합니다.</translation>
</message>
<message>
<source>Search the manual</source>
<translation>설명서 검색</translation>
</message>
<message>
<source>Searching</source>
<translation>탐색 중</translation>
</message>
<message>
<source>Searching…</source>
<translation>탐색 중…</translation>
</message>
<message>
<source>Second parameter</source>
<translation>둘째 매개변수</translation>
</message>
<message>
<source>Second values</source>
<translation>둘째 값 목록</translation>
</message>
<message>
<source>Seconds</source>
<translation>재생 시간(초)</translation>
</message>
<message>
<source>Sections found: %1</source>
<translation>찾은 절: %1개</translation>
</message>
<message>
<source>Sector, bytes</source>
<translation>섹터(바이트)</translation>
</message>
<message>
<source>Sectors</source>
<translation>섹터</translation>
</message>
<message>
<source>Sectors of %1 bytes that a warp's request to global memory moves, on average: %2.</source>
<translation>워프의 전역 메모리 요청 하나가 옮기는 %1바이트 섹터는 평균 %2개입니다.</translation>
</message>
<message>
<source>Sectors per request</source>
<translation>요청당 섹터</translation>
</message>
<message>
<source>Sectors with and without staging</source>
<translation>스테이징 전후의 섹터 수</translation>
</message>
<message>
<source>See %1.</source>
<translation>%1을 참고하세요.</translation>
</message>
<message>
<source>See all the lessons</source>
<translation>모든 수업 보기</translation>
</message>
<message>
<source>See how your loops move data</source>
<translation>루프가 데이터를 어떻게 옮기는지 보세요</translation>
</message>
<message>
<source>See the program run, step by step.</source>
<translation>프로그램의 실행을 한 단계씩 봅니다.</translation>
</message>
<message>
<source>See whether it divides by zero.</source>
<translation>0으로 나누는지 확인하세요.</translation>
</message>
<message>
<source>Set</source>
<translation>세트</translation>
</message>
<message>
<source>Set a flag, and return from each call.</source>
<translation>플래그를 설정하고 각 호출에서 반환하세요.</translation>
</message>
<message>
<source>Set a key of the machine.</source>
<translation>머신의 키를 설정합니다.</translation>
</message>
<message>
<source>Set a parameter, a C file's macro, or a machine's key such as L1.ways.</source>
<translation>매개변수, C 파일의 매크로, 또는 L1.ways 같은 머신의 키를 설정합니다.</translation>
</message>
<message>
<source>Set each element afresh before it is added to or read.</source>
<translation>각 원소에 더하거나 읽기 전에 값을 새로 정하세요.</translation>
</message>
<message>
<source>Set them in one loop first, as in %1.</source>
<translation>먼저 %1처럼 루프 하나로 행을 설정하세요.</translation>
</message>
<message>
<source>Several cores share %1, so each has less room.</source>
<translation>여러 코어가 %1을 공유하므로 각 코어의 몫은 더 작습니다.</translation>
</message>
<message>
<source>Share of the work, by line of the program</source>
<translation>프로그램의 줄별 작업 비중</translation>
</message>
<message>
<source>Shared</source>
<translation>공유</translation>
</message>
<message>
<source>Shared by all SMs. It decides the traffic to DRAM.</source>
<translation>모든 SM이 공유합니다. DRAM 트래픽을 좌우합니다.</translation>
</message>
<message>
<source>Shared granule, bytes</source>
<translation>공유 메모리 할당 단위(바이트)</translation>
</message>
<message>
<source>Shared memory</source>
<translation>공유 메모리</translation>
</message>
<message>
<source>Shared memory a block</source>
<translation>블록당 공유 메모리</translation>
</message>
<message>
<source>Shared memory an SM</source>
<translation>SM당 공유 메모리</translation>
</message>
<message>
<source>Shared memory and registers last only as long as one block, and this is outside it.</source>
<translation>공유 메모리와 레지스터는 블록 하나가 실행되는 동안만 유지되는데, 이곳은 블록 바깥입니다.</translation>
</message>
<message>
<source>Shared memory belongs to a GPU block, and no loop here is bound to blocks.</source>
<translation>공유 메모리는 GPU 블록에 속하는데, 블록에 바인딩된 루프가 없습니다.</translation>
</message>
<message>
<source>Shared memory caps occupancy at %1</source>
<translation>공유 메모리가 점유율을 %1로 제한합니다</translation>
</message>
<message>
<source>Shared memory does not start as zeros. Write each element before it is read, with a barrier between.</source>
<translation>공유 메모리는 0으로 초기화되지 않습니다. 각 원소를 읽기 전에 먼저 쓰고, 그 사이에 배리어를 두세요.</translation>
</message>
<message>
<source>Shared memory of a block.</source>
<translation>블록의 공유 메모리입니다.</translation>
</message>
<message>
<source>Shared memory serves %1 of the traffic</source>
<translation>공유 메모리가 트래픽의 %1를 처리합니다</translation>
</message>
<message>
<source>Shares a loop's iterations among CPU threads.</source>
<translation>루프의 반복을 CPU 스레드에 나누어 맡깁니다.</translation>
</message>
<message>
<source>Shift %1 first</source>
<translation>먼저 %1 밀기</translation>
</message>
<message>
<source>Shift by 0 to %1 bits.</source>
<translation>0비트에서 %1비트 사이로 시프트하세요.</translation>
</message>
<message>
<source>Shifting and unrolling</source>
<translation>밀기와 펼치기</translation>
</message>
<message>
<source>Shifts a loop by a multiple of an outer loop.</source>
<translation>루프를 바깥 루프 변수의 배수만큼 밉니다.</translation>
</message>
<message>
<source>Short tiles run without the instruction, unless %1 fills them.</source>
<translation>짧은 타일은 %1으로 채우지 않으면 이 명령어 없이 실행됩니다.</translation>
</message>
<message>
<source>Show a solution</source>
<translation>풀이 보기</translation>
</message>
<message>
<source>Show all controls</source>
<translation>모든 컨트롤 표시</translation>
</message>
<message>
<source>Show another chart here, or retitle or export this one</source>
<translation>여기에 다른 차트를 표시하거나, 이 차트의 제목을 바꾸거나 내보냅니다</translation>
</message>
<message>
<source>Show code</source>
<translation>코드 보기</translation>
</message>
<message>
<source>Show its instructions</source>
<translation>이 루프의 명령어 보기</translation>
</message>
<message>
<source>Show the fault</source>
<translation>결함 보기</translation>
</message>
<message>
<source>Show the nest as C</source>
<translation>중첩 루프를 C로 보기</translation>
</message>
<message>
<source>Show the sizes and the machine of the real run</source>
<translation>실제 실행의 크기와 머신을 표시합니다</translation>
</message>
<message>
<source>Show the sizes and the machine that are small enough to watch</source>
<translation>관찰할 수 있을 만큼 작은 크기와 머신을 표시합니다</translation>
</message>
<message>
<source>Show the whole chart (0 or Esc)</source>
<translation>차트 전체를 다시 표시합니다(0 또는 Esc)</translation>
</message>
<message>
<source>Shows a chart beside the picture</source>
<translation>그림 옆에 차트를 표시합니다</translation>
</message>
<message>
<source>Shows the code beside the picture</source>
<translation>그림 옆에 코드를 표시합니다</translation>
</message>
<message>
<source>Shows the details of this real run</source>
<translation>이 실제 실행의 자세한 내용을 표시합니다</translation>
</message>
<message>
<source>Shows the lesson's text</source>
<translation>수업의 글을 표시합니다</translation>
</message>
<message>
<source>Shows the sliders</source>
<translation>슬라이더를 표시합니다</translation>
</message>
<message>
<source>Simplify the integers that it is built from.</source>
<translation>여기에 쓰인 정수 식을 간단히 하세요.</translation>
</message>
<message>
<source>Simplify the subscripts, or put %1 before the step.</source>
<translation>첨자를 간단히 하거나 단계 앞에 %1을 붙이세요.</translation>
</message>
<message>
<source>Simulate this nest on a CPU or a GPU instead.</source>
<translation>이 루프는 CPU나 GPU에서 시뮬레이션하세요.</translation>
</message>
<message>
<source>Simulated</source>
<translation>시뮬레이션</translation>
</message>
<message>
<source>Simulated %1 valid mappings.</source>
<translation>유효한 매핑 %1개를 시뮬레이션했습니다.</translation>
</message>
<message>
<source>Simulated all %1 valid mappings.</source>
<translation>유효한 매핑 %1개를 모두 시뮬레이션했습니다.</translation>
</message>
<message>
<source>Simulated exactly: %1 accesses.</source>
<translation>정확히 시뮬레이션했습니다: 접근 %1회.</translation>
</message>
<message>
<source>Simulated exactly: %1 multiply-adds in %2 cycles, with the PEs busy %3 of the time.</source>
<translation>정확한 시뮬레이션: %2사이클 동안 곱셈-덧셈 %1번, PE 가동률 %3.</translation>
</message>
<message>
<source>Simulated exactly: %1 statements, %2 accesses.</source>
<translation>정확한 시뮬레이션: 문장 %1번, 접근 %2번.</translation>
</message>
<message>
<source>Simulated exactly: %1 statements, %2 sectors, %3 wavefronts.</source>
<translation>정확한 시뮬레이션: 문장 %1번, 섹터 %2개, 웨이브프런트 %3개.</translation>
</message>
<message>
<source>Simulated in all: %1 cycles and %2.</source>
<translation>시뮬레이션 합계: %1사이클, %2.</translation>
</message>
<message>
<source>Simulated: %1 lines; %2 holds %3</source>
<translation>시뮬레이션: 라인 %1개, %2의 용량은 %3개</translation>
</message>
<message>
<source>Simulating</source>
<translation>시뮬레이션 중</translation>
</message>
<message>
<source>Simulating needs no GPU. To use another computer's, give %1, or in the window choose **Run &gt; Where kernels run**.</source>
<translation>시뮬레이션에는 GPU가 필요 없습니다. 다른 컴퓨터의 GPU를 쓰려면 %1을 지정하거나 창에서 **실행 &gt; 커널을 실행할 곳**을 고르세요.</translation>
</message>
<message>
<source>Simulating needs none. To measure, run on a computer that has one, through %1.</source>
<translation>시뮬레이션에는 필요 없습니다. 측정하려면 %1으로 GPU가 있는 컴퓨터에서 실행하세요.</translation>
</message>
<message>
<source>Simulating needs none. To use another computer's GPU, give %1, or in the window choose **Run &gt; Where kernels run**.</source>
<translation>시뮬레이션에는 필요 없습니다. 다른 컴퓨터의 GPU를 쓰려면 %1을 지정하거나 창에서 **실행 &gt; 커널을 실행할 곳**을 고르세요.</translation>
</message>
<message>
<source>Size</source>
<translation>크기</translation>
</message>
<message>
<source>Sizes</source>
<translation>크기</translation>
</message>
<message>
<source>Skew %1 first</source>
<translation>먼저 %1 기울이기</translation>
</message>
<message>
<source>Skew the inner loops first</source>
<translation>먼저 안쪽 루프 기울이기</translation>
</message>
<message>
<source>Skewed tiles reuse data from one time step to the next.</source>
<translation>기울인 타일은 한 시간 단계의 데이터를 다음 단계에서 재사용합니다.</translation>
</message>
<message>
<source>Skip ›</source>
<translation>건너뛰기 ›</translation>
</message>
<message>
<source>Small blocks cap occupancy at %1</source>
<translation>블록이 작아 점유율이 %1에 그칩니다</translation>
</message>
<message>
<source>Solved.</source>
<translation>해결했습니다.</translation>
</message>
<message>
<source>Some threads of a block would never reach a barrier here.</source>
<translation>블록의 일부 스레드가 이 배리어에 도달하지 못합니다.</translation>
</message>
<message>
<source>Sorted input data</source>
<translation>정렬된 입력 데이터</translation>
</message>
<message>
<source>Source</source>
<translation>소스</translation>
</message>
<message>
<source>Source line</source>
<translation>소스 행</translation>
</message>
<message>
<source>Space</source>
<translation>스페이스</translation>
</message>
<message>
<source>Spatial</source>
<translation>공간 지역성</translation>
</message>
<message>
<source>Spatial locality: a miss brings its neighbours along.</source>
<translation>공간 지역성: 미스가 나면 이웃 원소도 함께 옵니다.</translation>
</message>
<message>
<source>Spatial locality: it came with %1.</source>
<translation>공간 지역성: %1과 함께 들어왔습니다.</translation>
</message>
<message>
<source>Speak English or Korean.</source>
<translation>영어 또는 한국어로 표시합니다.</translation>
</message>
<message>
<source>Speed</source>
<translation>속도</translation>
</message>
<message>
<source>Split %1 by %2 first</source>
<translation>먼저 %1을 %2씩 분할</translation>
</message>
<message>
<source>Split %1 by 4, and name its inner half.</source>
<translation>%1을 4씩 분할하고 안쪽 루프를 지정하세요.</translation>
</message>
<message>
<source>Split a thread loop, and bind its outer half to a warp axis.</source>
<translation>스레드 루프를 분할하고 바깥쪽 루프를 워프 축에 바인딩하세요.</translation>
</message>
<message>
<source>Split fewer of them.</source>
<translation>분할을 줄이세요.</translation>
</message>
<message>
<source>Split it into several files.</source>
<translation>여러 파일로 나누세요.</translation>
</message>
<message>
<source>Split the loop, and bind only its inner half.</source>
<translation>루프를 분할하고 안쪽 루프만 바인딩하세요.</translation>
</message>
<message>
<source>Split the loop, and bind only one of its halves here.</source>
<translation>루프를 분할하고 그중 하나만 여기에 바인딩하세요.</translation>
</message>
<message>
<source>Spreads a loop over a GPU's blocks, warps or threads, or over an accelerator's processing elements.</source>
<translation>루프를 GPU의 블록, 워프, 스레드나 가속기의 PE에 나누어 맡깁니다.</translation>
</message>
<message>
<source>Stage %1 in %2 at the same loop as in the level outside it, or further in.</source>
<translation>%1을 %2에 스테이징할 때는 바깥 계층과 같은 루프나 더 안쪽 루프를 고르세요.</translation>
</message>
<message>
<source>Stage at %1 in %2</source>
<translation>%1에서 %2에 스테이징</translation>
</message>
<message>
<source>Stage at the innermost block loop, or further in.</source>
<translation>가장 안쪽 블록 루프나 그보다 안쪽에서 스테이징하세요.</translation>
</message>
<message>
<source>Stage it at such a loop first.</source>
<translation>먼저 그런 루프에서 스테이징하세요.</translation>
</message>
<message>
<source>Stage it first, and cut its buffer into panels.</source>
<translation>먼저 스테이징한 다음 그 버퍼를 패널로 나누세요.</translation>
</message>
<message>
<source>Stage it first.</source>
<translation>먼저 스테이징하세요.</translation>
</message>
<message>
<source>Stage it first: its buffer can be padded.</source>
<translation>먼저 스테이징하세요. 버퍼는 패딩할 수 있습니다.</translation>
</message>
<message>
<source>Stage it in %1 instead.</source>
<translation>대신 %1에 스테이징하세요.</translation>
</message>
<message>
<source>Stage it, cut its depth into panels of 4 with %1, and put that dimension last with %2.</source>
<translation>스테이징한 뒤 %1으로 깊이를 4씩 패널로 나누고, %2으로 그 차원을 맨 뒤에 두세요.</translation>
</message>
<message>
<source>Staged</source>
<translation>스테이징</translation>
</message>
<message>
<source>Staging adds %1 to global traffic</source>
<translation>스테이징이 전역 트래픽을 %1 늘립니다</translation>
</message>
<message>
<source>Staging cuts global traffic %1</source>
<translation>스테이징이 전역 트래픽을 %1 줄입니다</translation>
</message>
<message>
<source>Staging cuts global traffic by %1</source>
<translation>스테이징이 전역 트래픽을 %1 줄입니다</translation>
</message>
<message>
<source>Staging saves no traffic here</source>
<translation>여기서는 스테이징으로 트래픽이 줄지 않습니다</translation>
</message>
<message>
<source>Start</source>
<translation>시작</translation>
</message>
<message>
<source>Start &amp;page</source>
<translation>시작 페이지(&amp;P)</translation>
</message>
<message>
<source>Start each item with %1.</source>
<translation>각 항목은 %1로 시작하세요.</translation>
</message>
<message>
<source>Start each with a dash, from the arithmetic outwards.</source>
<translation>연산기에서 가까운 순서로, 각 계층을 하이픈으로 시작하세요.</translation>
</message>
<message>
<source>Start here if the subject is new to you. This is lesson 1 of %1, and takes about %2 minutes.</source>
<translation>이 분야가 처음이라면 여기서 시작하세요. 전체 %1개 중 첫 수업이며, 약 %2분이 걸립니다.</translation>
</message>
<message>
<source>Start it with %1.</source>
<translation>%1으로 시작하세요.</translation>
</message>
<message>
<source>Start page</source>
<translation>시작 페이지</translation>
</message>
<message>
<source>Start page (Alt+Home)</source>
<translation>시작 페이지 (Alt+Home)</translation>
</message>
<message>
<source>Start the lesson</source>
<translation>수업 시작</translation>
</message>
<message>
<source>Start this lesson again…</source>
<translation>이 수업 처음부터 다시…</translation>
</message>
<message>
<source>Start: %1</source>
<translation>시작하기: %1</translation>
</message>
<message>
<source>Starts from zero in %1</source>
<translation>%1에서 0으로 시작</translation>
</message>
<message>
<source>Step %1 of %2</source>
<translation>%1 / %2 단계</translation>
</message>
<message>
<source>Step back</source>
<translation>한 칸 뒤로</translation>
</message>
<message>
<source>Step by</source>
<translation>이동 단위</translation>
</message>
<message>
<source>Step forward</source>
<translation>한 칸 앞으로</translation>
</message>
<message>
<source>Steps cannot make a GPU kernel of a program that has %1.</source>
<translation>%1이 있는 프로그램은 단계를 써서 GPU 커널로 만들 수 없습니다.</translation>
</message>
<message>
<source>Steps proved: %1 of %2</source>
<translation>증명된 단계: %2개 중 %1개</translation>
</message>
<message>
<source>Steps that read it: %1 · that write it: %2</source>
<translation>읽는 단계: %1 · 쓰는 단계: %2</translation>
</message>
<message>
<source>Steps: %1</source>
<translation>단계: %1개</translation>
</message>
<message>
<source>Stop</source>
<translation>중지</translation>
</message>
<message>
<source>Stop a run that takes longer. The default is 120.</source>
<translation>이보다 오래 걸리는 실행은 중지합니다. 기본값은 120입니다.</translation>
</message>
<message>
<source>Stop forcing it</source>
<translation>강제 해제</translation>
</message>
<message>
<source>Stop presenting</source>
<translation>발표 끝내기</translation>
</message>
<message>
<source>Storage %1</source>
<translation>저장 장치 %1</translation>
</message>
<message>
<source>Store</source>
<translation>저장</translation>
</message>
<message>
<source>Store %1</source>
<translation>%1 저장</translation>
</message>
<message>
<source>Stores the dimensions in this order, slowest first.</source>
<translation>차원을 이 순서로 저장합니다. 가장 느리게 변하는 것이 먼저입니다.</translation>
</message>
<message>
<source>Stream priority</source>
<translation>스트림 우선순위</translation>
</message>
<message>
<source>Streams</source>
<translation>스트림</translation>
</message>
<message>
<source>Strides</source>
<translation>스트라이드</translation>
</message>
<message>
<source>Study the counts, and change the sizes or the machine.</source>
<translation>수치를 살펴보고 크기나 머신을 바꿉니다.</translation>
</message>
<message>
<source>Subscript %1 of %2 is %3, outside 0 to %4.</source>
<translation>%2의 %1번째 첨자가 %3이므로 0부터 %4까지의 범위를 벗어납니다.</translation>
</message>
<message>
<source>Subscripts start at 0 and stop one short of the size: change the loop's bounds, the subscript or the size.</source>
<translation>첨자는 0부터 크기보다 1 작은 값까지입니다. 루프의 범위, 첨자 또는 크기를 바꾸세요.</translation>
</message>
<message>
<source>Such as 2,4,8 or 1..16 or 8..64+8 or 4..256x2 or 1k..64kx2</source>
<translation>예: 2,4,8 또는 1..16 또는 8..64+8 또는 4..256x2 또는 1k..64kx2</translation>
</message>
<message>
<source>Sums in half have %1 the error of sums in float</source>
<translation>half로 더하면 오차가 float의 %1입니다</translation>
</message>
<message>
<source>Sums the values below a limit. The core guesses each branch and runs ahead, which works on sorted values and fails on shuffled ones.</source>
<translation>기준보다 작은 값을 더합니다. 코어는 분기를 예측해 앞서 실행하는데, 정렬된 값에서는 통하고 뒤섞은 값에서는 실패합니다.</translation>
</message>
<message>
<source>Swap %1 and %2.</source>
<translation>%1과 %2을 맞바꾸세요.</translation>
</message>
<message>
<source>Swap the loops first</source>
<translation>먼저 루프 맞바꾸기</translation>
</message>
<message>
<source>Swap the names, or %1 the loops first.</source>
<translation>이름을 맞바꾸거나 먼저 %1을 적용하세요.</translation>
</message>
<message>
<source>Sweep</source>
<translation>스윕</translation>
</message>
<message>
<source>Sweeping</source>
<translation>스윕 중</translation>
</message>
<message>
<source>Sweeping: %1 of %2 points</source>
<translation>스윕 중: 점 %2개 중 %1개</translation>
</message>
<message>
<source>Switch a step off</source>
<translation>단계 끄기</translation>
</message>
<message>
<source>Switch a step on</source>
<translation>단계 켜기</translation>
</message>
<message>
<source>Switch off	Ctrl+/</source>
<translation>끄기	Ctrl+/</translation>
</message>
<message>
<source>Switch on	Ctrl+/</source>
<translation>켜기	Ctrl+/</translation>
</message>
<message>
<source>Switch to the real sizes, and run every point</source>
<translation>실제 크기로 바꾸고 모든 점을 실행합니다</translation>
</message>
<message>
<source>Systolic</source>
<translation>시스톨릭</translation>
</message>
<message>
<source>Table of accesses</source>
<translation>접근 표</translation>
</message>
<message>
<source>Table of versions</source>
<translation>버전 표</translation>
</message>
<message>
<source>Tables (*.csv)</source>
<translation>표 (*.csv)</translation>
</message>
<message>
<source>Tag</source>
<translation>태그</translation>
</message>
<message>
<source>Take in the lessons' experiments too.</source>
<translation>수업의 실험도 포함합니다.</translation>
</message>
<message>
<source>Take longer strides, as in %1.</source>
<translation>%1처럼 간격을 넓히세요.</translation>
</message>
<message>
<source>Take the first lesson</source>
<translation>첫 수업 듣기</translation>
</message>
<message>
<source>Take the schedule from this file.</source>
<translation>이 파일에서 스케줄을 읽습니다.</translation>
</message>
<message>
<source>Takes in its next tiles while these are used, and needs room for both.</source>
<translation>지금 타일을 쓰는 동안 다음 타일을 받아 오므로, 둘 다 담을 공간이 필요합니다.</translation>
</message>
<message>
<source>Takes out one of a GPU's barriers. Force it to watch the threads race.</source>
<translation>GPU의 배리어 하나를 뺍니다. 강제하면 스레드의 경쟁 상태를 볼 수 있습니다.</translation>
</message>
<message>
<source>Takes this experiment to the Explore side. The lesson waits here.</source>
<translation>이 실험을 탐구 화면으로 가져갑니다. 수업은 여기서 기다립니다.</translation>
</message>
<message>
<source>Teacher's notes</source>
<translation>교사용 노트</translation>
</message>
<message>
<source>Temporal</source>
<translation>시간 지역성</translation>
</message>
<message>
<source>Temporal and spatial reuse</source>
<translation>시간 재사용과 공간 재사용</translation>
</message>
<message>
<source>Temporal locality: it was used in access %1.</source>
<translation>시간 지역성: %1번 접근에서 쓰였습니다.</translation>
</message>
<message>
<source>Temporal locality: the same element, used again soon.</source>
<translation>시간 지역성: 같은 원소를 곧 다시 사용합니다.</translation>
</message>
<message>
<source>Temporary arrays</source>
<translation>임시 배열</translation>
</message>
<message>
<source>Tensor cores do the multiplying, and the schedule keeps them supplied with data.</source>
<translation>곱셈은 텐서 코어가 하고, 스케줄은 데이터를 끊임없이 공급합니다.</translation>
</message>
<message>
<source>Tensor cores multiply %1 into %2, or bytes into %3.</source>
<translation>텐서 코어는 %1을 곱해 %2에, 또는 바이트를 곱해 %3에 더합니다.</translation>
</message>
<message>
<source>Test</source>
<translation>조건 검사</translation>
</message>
<message>
<source>Test the divisor first, or divide floating-point numbers.</source>
<translation>나누는 수를 먼저 검사하거나 부동소수점 수로 나누세요.</translation>
</message>
<message>
<source>Text</source>
<translation>글</translation>
</message>
<message>
<source>That is %1 bytes, and a thread's registers hold at most %2, so a real run spills it to memory.</source>
<translation>이는 %1바이트인데 스레드의 레지스터는 최대 %2바이트이므로, 실제 실행에서는 메모리로 스필됩니다.</translation>
</message>
<message>
<source>That is too much for %1 (%2), but %3 (%4) is large enough.</source>
<translation>%1(%2)에 담기에는 너무 크지만 %3(%4)에는 들어갑니다.</translation>
</message>
<message>
<source>That is too much for %1 (%2), so the data comes from DRAM.</source>
<translation>%1(%2)에 담기에는 너무 커서 데이터가 DRAM에서 옵니다.</translation>
</message>
<message>
<source>That needs %1 of constant memory, and a GPU has %2.</source>
<translation>상수 메모리가 %1 필요한데, GPU에는 %2가 있습니다.</translation>
</message>
<message>
<source>The %1 around %2 would have to be tested inside it, but its body changes %3, which the test reads.</source>
<translation>%2을 둘러싼 %1을 루프 안에서 검사해야 하는데, 조건이 읽는 %3을 루프 본문이 바꿉니다.</translation>
</message>
<message>
<source>The %1 miss rate is %2</source>
<translation>%1 미스율은 %2입니다</translation>
</message>
<message>
<source>The %1 of %2 is %3 bytes, which is not a power of two.</source>
<translation>%2의 %1이 %3바이트인데, 2의 거듭제곱이 아닙니다.</translation>
</message>
<message>
<source>The %1 of %2, %3 bytes, is not a multiple of %4 = %5 x %6 = %7.</source>
<translation>%2의 %1(%3바이트)이 %4 = %5 x %6 = %7의 배수가 아닙니다.</translation>
</message>
<message>
<source>The %1 view</source>
<translation>%1 보기</translation>
</message>
<message>
<source>The %1×%2 filter is larger than its %3×%4 input.</source>
<translation>%1×%2 필터가 %3×%4 입력보다 큽니다.</translation>
</message>
<message>
<source>The CUDA compiler refuses the kernel: %1</source>
<translation>CUDA 컴파일러가 커널을 컴파일하지 못했습니다: %1</translation>
</message>
<message>
<source>The CUDA compiles, but there is no GPU to run it on: %1.</source>
<translation>CUDA는 컴파일되지만 실행할 GPU가 없습니다: %1.</translation>
</message>
<message>
<source>The GIF would end at %1, before it starts at %2.</source>
<translation>GIF의 끝(%1)이 시작(%2)보다 앞입니다.</translation>
</message>
<message>
<source>The GPU</source>
<translation>GPU</translation>
</message>
<message>
<source>The GPU cannot leave or repeat a loop that the host runs.</source>
<translation>호스트가 실행하는 루프를 GPU에서 빠져나가거나 다시 실행할 수는 없습니다.</translation>
</message>
<message>
<source>The GPU failed: %1.</source>
<translation>GPU에서 오류가 났습니다: %1.</translation>
</message>
<message>
<source>The GPU's results are exactly the CPU's.</source>
<translation>GPU의 결과가 CPU의 결과와 정확히 같습니다.</translation>
</message>
<message>
<source>The NVIDIA driver is too old for %1: it supports only CUDA %2.</source>
<translation>NVIDIA 드라이버가 너무 오래되어 %1을 쓸 수 없습니다. 이 드라이버는 CUDA %2까지만 지원합니다.</translation>
</message>
<message>
<source>The PE in row %1, column %2</source>
<translation>%1행 %2열의 PE</translation>
</message>
<message>
<source>The PEs work %1 of the time</source>
<translation>PE는 전체 시간의 %1 동안 일합니다</translation>
</message>
<message>
<source>The YAML document has ended before this text.</source>
<translation>YAML 문서가 이 내용보다 앞에서 끝났습니다.</translation>
</message>
<message>
<source>The accelerator model counts at most %1 multiply-adds.</source>
<translation>가속기 모델은 곱셈-덧셈을 %1번까지만 셉니다.</translation>
</message>
<message>
<source>The accelerator model keeps one tile of %1, but its references move in different directions.</source>
<translation>가속기 모델은 %1의 타일을 하나만 두는데, 그 참조들이 서로 다른 방향으로 움직입니다.</translation>
</message>
<message>
<source>The accelerator model needs each subscript of %1 to be a sum of loops, such as %2, with no loop in two of them.</source>
<translation>가속기 모델에서는 %1의 각 첨자가 %2처럼 루프 변수의 합이어야 하고, 한 루프가 두 첨자에 나오면 안 됩니다.</translation>
</message>
<message>
<source>The accelerator model needs plain counted loops. It cannot run a %1 loop, a jump, recursion or a CUDA kernel.</source>
<translation>가속기 모델에는 반복 횟수가 정해진 단순한 루프가 필요합니다. %1 루프, 점프, 재귀, CUDA 커널은 실행할 수 없습니다.</translation>
</message>
<message>
<source>The accelerator model needs rectangular loops, split in any way, and the range of %1 is not of that kind.</source>
<translation>가속기 모델에는 직사각형 루프(분할은 자유)가 필요한데, %1의 범위는 그렇지 않습니다.</translation>
</message>
<message>
<source>The accelerator model runs one statement, and this program has %1.</source>
<translation>가속기 모델은 문장 하나만 실행하는데, 이 프로그램에는 %1개가 있습니다.</translation>
</message>
<message>
<source>The accelerator model takes at most %1 loops.</source>
<translation>가속기 모델은 루프를 %1개까지만 받습니다.</translation>
</message>
<message>
<source>The accelerator model takes only conditions that cut off the end of a loop, such as %1.</source>
<translation>가속기 모델은 %1처럼 루프의 끝을 잘라 내는 조건만 받습니다.</translation>
</message>
<message>
<source>The accelerator model writes one element in each step, and reads no other element of that array.</source>
<translation>가속기 모델은 한 번에 원소 하나를 쓰며, 그 배열의 다른 원소는 읽지 않습니다.</translation>
</message>
<message>
<source>The address of %1 must be a multiple of %2, like that of each of its elements.</source>
<translation>%1의 주소는 각 원소의 주소처럼 %2의 배수여야 합니다.</translation>
</message>
<message>
<source>The addresses are scattered, so only %1 of the bytes moved are used.</source>
<translation>주소가 흩어져 있어 옮긴 바이트의 %1만 쓰입니다.</translation>
</message>
<message>
<source>The animation follows at most %1 PEs.</source>
<translation>애니메이션은 PE를 %1개까지만 보여 줍니다.</translation>
</message>
<message>
<source>The animation has %1 moments.</source>
<translation>이 애니메이션에는 장면이 %1개 있습니다.</translation>
</message>
<message>
<source>The animation's position: 120, or 50%.</source>
<translation>애니메이션의 위치입니다: 120 또는 50%.</translation>
</message>
<message>
<source>The answer is %1.</source>
<translation>정답은 %1입니다.</translation>
</message>
<message>
<source>The array **drains**: the last inputs have entered, and the wave runs out towards the far corner.</source>
<translation>어레이가 **비워집니다**. 마지막 입력이 들어왔고, 물결이 반대쪽 모서리로 빠져나갑니다.</translation>
</message>
<message>
<source>The array **fills**: each PE starts one cycle after its neighbours above and to the left.</source>
<translation>어레이가 **채워집니다**. 각 PE는 위쪽과 왼쪽 이웃보다 한 사이클 늦게 시작합니다.</translation>
</message>
<message>
<source>The array has no such element.</source>
<translation>배열에 그런 원소가 없습니다.</translation>
</message>
<message>
<source>The array is **full**: words enter at the edge and move on by one PE each cycle.</source>
<translation>어레이가 **가득 찼습니다**. 워드가 가장자리로 들어와 사이클마다 PE 하나씩 이동합니다.</translation>
</message>
<message>
<source>The arrays are too large to emulate.</source>
<translation>배열이 너무 커서 에뮬레이션할 수 없습니다.</translation>
</message>
<message>
<source>The arrays get Tilescope's inputs, and not the file's own data. %1</source>
<translation>배열에는 파일의 데이터 대신 Tilescope의 입력이 들어갑니다. %1</translation>
</message>
<message>
<source>The arrays have %1 elements, and the limit for emulating is %2.</source>
<translation>배열의 원소는 %1개인데, 에뮬레이션의 한도는 %2개입니다.</translation>
</message>
<message>
<source>The arrow keys choose. Enter applies, and Esc cancels.</source>
<translation>화살표 키로 고릅니다. Enter는 적용, Esc는 취소입니다.</translation>
</message>
<message>
<source>The arrow keys resize it, and with Shift its outer dimensions. Enter applies, Esc cancels, and T picks the next tile.</source>
<translation>화살표 키로 크기를 바꾸고, Shift와 함께 누르면 바깥 차원을 바꿉니다. Enter는 적용, Esc는 취소, T는 다음 타일 선택입니다.</translation>
</message>
<message>
<source>The arrow keys resize it. Enter applies, Esc cancels, and T picks the next tile.</source>
<translation>화살표 키로 크기를 바꿉니다. Enter는 적용, Esc는 취소, T는 다음 타일 선택입니다.</translation>
</message>
<message>
<source>The attribute %1 is not supported.</source>
<translation>%1 속성은 지원하지 않습니다.</translation>
</message>
<message>
<source>The banks do not conflict</source>
<translation>뱅크 충돌이 없습니다</translation>
</message>
<message>
<source>The bar is all the room in %1. After this step it holds about:
%2</source>
<translation>막대는 %1의 전체 용량입니다. 이 구간이 끝난 뒤의 대략적인 내용:
%2</translation>
</message>
<message>
<source>The barrier has combined the votes of all threads of the block.</source>
<translation>배리어가 블록의 모든 스레드의 투표를 합쳤습니다.</translation>
</message>
<message>
<source>The best %1 of %2 sections</source>
<translation>%2개 절 중 상위 %1개</translation>
</message>
<message>
<source>The best fixed dataflow costs next to nothing here</source>
<translation>여기서는 가장 좋은 데이터플로 하나만 써도 손해가 거의 없습니다</translation>
</message>
<message>
<source>The best mapping needs %1, which is refused. %2</source>
<translation>최선의 매핑에는 %1이 필요한데 거부되었습니다. %2</translation>
</message>
<message>
<source>The best schedule so far</source>
<translation>지금까지 가장 좋은 스케줄</translation>
</message>
<message>
<source>The best so far reaches %1 of %2</source>
<translation>지금까지의 최선은 %2의 %1에 이릅니다</translation>
</message>
<message>
<source>The best so far runs at %1 GFLOP/s</source>
<translation>지금까지의 최선은 %1 GFLOP/s입니다</translation>
</message>
<message>
<source>The best so far takes %1 ms</source>
<translation>지금까지의 최선은 %1 ms가 걸립니다</translation>
</message>
<message>
<source>The best takes %1 cycles and %2</source>
<translation>최선의 매핑은 %1사이클과 %2이 듭니다</translation>
</message>
<message>
<source>The bit-field %1 cannot be converted.</source>
<translation>비트 필드 %1은(는) 변환할 수 없습니다.</translation>
</message>
<message>
<source>The block has one thread, so one lane does the work of a whole warp.</source>
<translation>블록에 스레드가 하나뿐이므로 레인 하나가 워프 전체의 일을 합니다.</translation>
</message>
<message>
<source>The block size caps occupancy at %1</source>
<translation>블록 크기가 점유율을 %1로 제한합니다</translation>
</message>
<message>
<source>The block will read each of these words %1 times without going back to global memory.</source>
<translation>블록은 전역 메모리에 다시 가지 않고 이 워드들을 각각 %1번 읽습니다.</translation>
</message>
<message>
<source>The block's %1 threads, each with registers of its own. This warp's stand out.</source>
<translation>블록의 스레드 %1개이며, 각자 레지스터가 있습니다. 이 워프의 스레드는 강조되어 있습니다.</translation>
</message>
<message>
<source>The bold arrow</source>
<translation>굵은 화살표</translation>
</message>
<message>
<source>The bold arrow %1</source>
<translation>굵은 화살표 %1</translation>
</message>
<message>
<source>The buffer %1 belongs to one iteration of %2, which this step would take apart.</source>
<translation>버퍼 %1은 %2의 반복 하나에 속하는데, 이 단계는 그 반복을 쪼갭니다.</translation>
</message>
<message>
<source>The buffer holds a partial %1, and is combined with %2 atomically.</source>
<translation>버퍼는 부분 %1을 보관하며, %2에 원자적으로 합쳐집니다.</translation>
</message>
<message>
<source>The buffer starts from zero, and is added to %1 atomically.</source>
<translation>버퍼는 0에서 시작하며 %1에 원자적으로 더해집니다.</translation>
</message>
<message>
<source>The built-in course</source>
<translation>내장 강좌</translation>
</message>
<message>
<source>The bus is far slower than the card's memory, so copy once and compute much.</source>
<translation>버스는 카드의 메모리보다 훨씬 느리므로, 한 번 복사해 많이 계산해야 합니다.</translation>
</message>
<message>
<source>The byte that fills numbers of the type %1 must be a constant.</source>
<translation>%1 타입의 수를 채우는 바이트는 상수여야 합니다.</translation>
</message>
<message>
<source>The cache level; by default the first.</source>
<translation>캐시 계층입니다. 기본값은 첫 번째 계층입니다.</translation>
</message>
<message>
<source>The card has a memory of its own, and kernels work on that.</source>
<translation>카드에는 자체 메모리가 있고, 커널은 그 메모리에서 일합니다.</translation>
</message>
<message>
<source>The card's ceilings</source>
<translation>카드의 상한</translation>
</message>
<message>
<source>The challenge is solved before the student starts.</source>
<translation>학생이 시작하기도 전에 도전 과제가 풀려 있습니다.</translation>
</message>
<message>
<source>The character %1 cannot be part of a program.</source>
<translation>문자 %1은 프로그램에 쓸 수 없습니다.</translation>
</message>
<message>
<source>The chart is empty. %1</source>
<translation>차트가 비어 있습니다. %1</translation>
</message>
<message>
<source>The charts compare the others with the first</source>
<translation>차트는 나머지 버전을 첫 버전과 비교합니다</translation>
</message>
<message>
<source>The chosen mapping's schedule</source>
<translation>선택한 매핑의 스케줄</translation>
</message>
<message>
<source>The claim %1 does not hold.</source>
<translation>주장 %1이 성립하지 않습니다.</translation>
</message>
<message>
<source>The code that sets up the data</source>
<translation>데이터를 준비하는 코드</translation>
</message>
<message>
<source>The code that sets up the kernel's data runs more than %1 statements, which is too many to follow.</source>
<translation>커널의 데이터를 준비하는 코드가 문장을 %1개 넘게 실행하므로 끝까지 따라갈 수 없습니다.</translation>
</message>
<message>
<source>The column to plot, and to pick the best point by.</source>
<translation>차트로 그리고 최선의 점을 고를 때 기준이 되는 열입니다.</translation>
</message>
<message>
<source>The compiled loop holds several copies of its body, so it counts and branches less often. The order of the accesses does not change. The nest only shows a mark, and the copies are made when the code is compiled.</source>
<translation>컴파일된 루프에 본문의 사본이 여러 개 들어가므로 카운터 갱신과 분기가 줄어듭니다. 접근 순서는 그대로입니다. 중첩 루프에는 표시만 남고, 사본은 컴파일할 때 만들어집니다.</translation>
</message>
<message>
<source>The compiler</source>
<translation>컴파일러</translation>
</message>
<message>
<source>The conditions around this call of %1 are taken as true.</source>
<translation>%1의 이 호출을 둘러싼 조건은 참으로 간주합니다.</translation>
</message>
<message>
<source>The congruential generator misses π by %1 standard errors</source>
<translation>합동 생성기는 π에서 표준 오차의 %1배만큼 벗어납니다</translation>
</message>
<message>
<source>The connection through %1 was lost.</source>
<translation>%1을 통한 연결이 끊어졌습니다.</translation>
</message>
<message>
<source>The connection through %1 was lost: %2</source>
<translation>%1을 통한 연결이 끊어졌습니다: %2</translation>
</message>
<message>
<source>The constant cache serves this read, so it is not a global load.</source>
<translation>이 읽기는 상수 캐시가 처리하므로 전역 로드가 아닙니다.</translation>
</message>
<message>
<source>The counts are of the first %1.</source>
<translation>수치는 처음 %1개에 대한 것입니다.</translation>
</message>
<message>
<source>The counts are of the whole run.</source>
<translation>수치는 전체 실행에 대한 것입니다.</translation>
</message>
<message>
<source>The counts of this run are too large for 64-bit numbers.</source>
<translation>이 실행의 횟수는 너무 커서 64비트 정수로 나타낼 수 없습니다.</translation>
</message>
<message>
<source>The counts: %1.</source>
<translation>집계 값: %1.</translation>
</message>
<message>
<source>The course has no part %1.</source>
<translation>이 강좌에는 %1 단원이 없습니다.</translation>
</message>
<message>
<source>The dataflow hardly changes the energy</source>
<translation>데이터플로에 따른 에너지 차이가 거의 없습니다</translation>
</message>
<message>
<source>The dataflow hardly changes the traffic</source>
<translation>데이터플로에 따른 트래픽 차이가 거의 없습니다</translation>
</message>
<message>
<source>The definition of %1 is not found, so what it does is unknown.</source>
<translation>%1의 정의를 찾을 수 없어 어떤 일을 하는지 알 수 없습니다.</translation>
</message>
<message>
<source>The destructor of %1 does more than free memory, which cannot be converted.</source>
<translation>%1의 소멸자는 메모리 해제 외의 일도 하므로 변환할 수 없습니다.</translation>
</message>
<message>
<source>The earlier writes to its line did not bring it in.</source>
<translation>이전의 쓰기는 이 라인을 캐시에 가져오지 않았습니다.</translation>
</message>
<message>
<source>The edit %1 and %2.</source>
<translation>수정 결과: %1, %2.</translation>
</message>
<message>
<source>The edit %1.</source>
<translation>수정 결과: %1.</translation>
</message>
<message>
<source>The edit changes none of the totals.</source>
<translation>수정해도 합계는 달라지지 않습니다.</translation>
</message>
<message>
<source>The edit computes other results. %1</source>
<translation>편집한 프로그램은 다른 결과를 계산합니다. %1</translation>
</message>
<message>
<source>The editor reads templates of functions only.</source>
<translation>편집기는 함수 템플릿만 읽습니다.</translation>
</message>
<message>
<source>The element, such as 'A[3][4]', or an address of a trace.</source>
<translation>'A[3][4]' 같은 원소, 또는 트레이스의 주소입니다.</translation>
</message>
<message>
<source>The elements are adjacent, but start or end inside a sector, so %1 of the bytes are used.</source>
<translation>원소는 이어져 있지만 섹터 중간에서 시작하거나 끝나므로, 바이트의 %1가 쓰입니다.</translation>
</message>
<message>
<source>The elements run from %1 to %2.</source>
<translation>원소는 %1부터 %2까지입니다.</translation>
</message>
<message>
<source>The energy of one.</source>
<translation>한 번에 드는 에너지입니다.</translation>
</message>
<message>
<source>The exact rules are in [Schedules and loop steps](schedule.md) and [Storage steps](storage.md).</source>
<translation>정확한 규칙은 [스케줄과 루프 단계](schedule.md)와 [저장 단계](storage.md)에 있습니다.</translation>
</message>
<message>
<source>The example after the step</source>
<translation>단계 적용 후의 예</translation>
</message>
<message>
<source>The example before the step</source>
<translation>단계 적용 전의 예</translation>
</message>
<message>
<source>The experiment %1 has no chart %2.</source>
<translation>실험 %1에는 %2 차트가 없습니다.</translation>
</message>
<message>
<source>The experiment %1 has no count %2.</source>
<translation>실험 %1에는 집계 값 %2이 없습니다.</translation>
</message>
<message>
<source>The experiment %1 has no page %2.</source>
<translation>실험 %1에는 %2 페이지가 없습니다.</translation>
</message>
<message>
<source>The experiment has both a program and an address trace.</source>
<translation>실험에 프로그램과 주소 트레이스가 모두 있습니다.</translation>
</message>
<message>
<source>The experiment has no parameter %1.</source>
<translation>이 실험에는 매개변수 %1이 없습니다.</translation>
</message>
<message>
<source>The experiment has no parameter to sweep.</source>
<translation>이 실험에는 스윕할 매개변수가 없습니다.</translation>
</message>
<message>
<source>The experiment has no program.</source>
<translation>이 실험에는 프로그램이 없습니다.</translation>
</message>
<message>
<source>The experiment's report</source>
<translation>실험 보고서</translation>
</message>
<message>
<source>The extra iterations of %1 would change %2.</source>
<translation>%1의 추가 반복이 %2을 바꾸게 됩니다.</translation>
</message>
<message>
<source>The extra iterations of %1 would leave %2.</source>
<translation>%1의 추가 반복이 %2의 범위를 벗어나게 됩니다.</translation>
</message>
<message>
<source>The extra passes that shared memory makes in the whole run, because lanes of a warp want different words from one bank.</source>
<translation>한 워프의 레인들이 같은 뱅크에서 서로 다른 워드를 요청하여, 공유 메모리가 실행 전체에서 추가로 처리한 횟수입니다.</translation>
</message>
<message>
<source>The factors are multiplied in another order. Rounding changes, and a partial product may overflow where the whole does not.</source>
<translation>곱하는 순서가 달라집니다. 반올림 결과가 바뀌며, 전체 곱은 괜찮더라도 부분 곱에서 오버플로가 날 수 있습니다.</translation>
</message>
<message>
<source>The fastest runs at %1 the speed of double</source>
<translation>가장 빠른 것은 double의 %1 속도입니다</translation>
</message>
<message>
<source>The figures are of an earlier version</source>
<translation>이전 버전의 수치입니다</translation>
</message>
<message>
<source>The file asks for the GPU's properties. It gets those of an H100.</source>
<translation>파일이 GPU의 속성을 조회합니다. H100의 값을 사용합니다.</translation>
</message>
<message>
<source>The file can be converted now, but this window has unsaved changes.</source>
<translation>이제 파일을 변환할 수 있지만, 이 창에 저장하지 않은 변경 내용이 있습니다.</translation>
</message>
<message>
<source>The file gives no value for these, so Tilescope takes %1.</source>
<translation>파일에 값이 없어 Tilescope가 %1(으)로 가정합니다.</translation>
</message>
<message>
<source>The file has changed</source>
<translation>파일이 바뀌었습니다</translation>
</message>
<message>
<source>The file has changed. Loading it replaces your edits to the program.</source>
<translation>파일이 변경되었습니다. 불러오면 프로그램에서 편집한 내용이 대체됩니다.</translation>
</message>
<message>
<source>The file to write. Its suffix picks the format.</source>
<translation>저장할 파일입니다. 확장자가 형식을 정합니다.</translation>
</message>
<message>
<source>The file would be over %1, and could not be opened again.</source>
<translation>파일이 %1을 넘게 되어 다시 열 수 없습니다.</translation>
</message>
<message>
<source>The file's kernels</source>
<translation>파일의 커널</translation>
</message>
<message>
<source>The file's values are too many, or nest too deep.</source>
<translation>파일의 값이 너무 많거나 너무 깊게 중첩되어 있습니다.</translation>
</message>
<message>
<source>The four bytes of %1 that a lane multiplies must be neighbours, with the next lane's right behind them.</source>
<translation>한 레인이 곱하는 %1의 네 바이트는 이웃해야 하고, 다음 레인의 것이 바로 뒤에 와야 합니다.</translation>
</message>
<message>
<source>The function %1 is not defined here.</source>
<translation>함수 %1이 정의되어 있지 않습니다.</translation>
</message>
<message>
<source>The function that holds a C file's kernel.</source>
<translation>C 파일에서 커널이 들어 있는 함수입니다.</translation>
</message>
<message>
<source>The function that holds the reference, in a C file.</source>
<translation>C 파일에서 기준 프로그램이 들어 있는 함수입니다.</translation>
</message>
<message>
<source>The generated code does not compile: %1</source>
<translation>생성한 코드가 컴파일되지 않습니다: %1</translation>
</message>
<message>
<source>The grid fills %1 of the card's %2 warp slots</source>
<translation>그리드가 워프 슬롯 %2개 중 %1개를 채웁니다</translation>
</message>
<message>
<source>The grid would have %1 blocks on %2, and a GPU allows %3.</source>
<translation>그리드의 %2 방향 블록이 %1개가 되는데, GPU는 %3개까지 허용합니다.</translation>
</message>
<message>
<source>The hash and cuRAND come within six standard errors of π.</source>
<translation>해시와 cuRAND는 π에서 표준 오차의 6배 안에 듭니다.</translation>
</message>
<message>
<source>The header %1 is not found.</source>
<translation>헤더 %1을 찾을 수 없습니다.</translation>
</message>
<message>
<source>The host cannot test this condition before it starts a kernel, because the data stays on the GPU.</source>
<translation>데이터가 GPU에 있으므로 호스트는 커널을 시작하기 전에 이 조건을 검사할 수 없습니다.</translation>
</message>
<message>
<source>The host launches it in each iteration of %1; the arrays stay on the card.</source>
<translation>호스트가 %1의 반복마다 런치하며, 배열은 카드에 남아 있습니다.</translation>
</message>
<message>
<source>The innermost loop works on several iterations of an outer loop at once. A value that those iterations share can then be loaded once, and kept in a register.</source>
<translation>가장 안쪽 루프가 바깥 루프의 여러 반복을 한꺼번에 처리합니다. 그 반복들이 함께 쓰는 값은 한 번만 읽어 레지스터에 둘 수 있습니다.</translation>
</message>
<message>
<source>The innermost loops are handed to a special instruction: a small matrix multiply on a GPU's tensor cores, or four products of bytes for each SIMD lane on a CPU. The loops must have the shape and the types that the instruction needs.</source>
<translation>가장 안쪽 루프들을 특수 명령어에 맡깁니다. GPU에서는 텐서 코어의 작은 행렬 곱이고, CPU에서는 SIMD 레인마다 바이트 곱 네 개입니다. 루프의 모양과 타입이 명령어에 맞아야 합니다.</translation>
</message>
<message>
<source>The inputs must stay as they were.</source>
<translation>입력은 바꾸면 안 됩니다.</translation>
</message>
<message>
<source>The instruction needs loops that lie directly inside one another, around one statement like %1.</source>
<translation>이 명령어에는 %1 같은 문장 하나를 둘러싸고 곧바로 중첩된 루프들이 필요합니다.</translation>
</message>
<message>
<source>The instruction needs the innermost loops, directly inside one another, around one statement like %1.</source>
<translation>이 명령어에는 %1 같은 문장 하나를 둘러싸고 곧바로 중첩된 가장 안쪽 루프들이 필요합니다.</translation>
</message>
<message>
<source>The iterations no longer add to one shared sum, so they may run in parallel. A short loop at the end adds up the partial sums. Floating-point results may round differently.</source>
<translation>반복들이 하나의 합을 공유하지 않게 되어 병렬로 실행할 수 있습니다. 끝에서 짧은 루프가 부분합을 더합니다. 부동소수점 결과의 반올림은 달라질 수 있습니다.</translation>
</message>
<message>
<source>The iterations of %1 cannot run in lockstep, since the loop has %2.</source>
<translation>루프에 %2이 있으므로 %1의 반복들을 같은 명령으로 나란히(lockstep) 실행할 수 없습니다.</translation>
</message>
<message>
<source>The iterations of %1 cannot run in parallel, since one of them may end the loop, or start it again by a recursive call.</source>
<translation>어느 한 반복이 루프를 끝내거나 재귀 호출로 루프를 다시 시작할 수 있으므로 %1의 반복들을 병렬로 실행할 수 없습니다.</translation>
</message>
<message>
<source>The iterations of %1 run side by side along %2. %3: %4.</source>
<translation>%1의 반복들은 %2를 따라 동시에 실행됩니다. %3: %4.</translation>
</message>
<message>
<source>The kernel</source>
<translation>커널</translation>
</message>
<message>
<source>The kernel beats the roof of %1, so it draws less from there than predicted</source>
<translation>커널이 %1의 상한을 넘었으므로, 거기서 가져오는 양이 예측보다 적습니다</translation>
</message>
<message>
<source>The kernel computes a matrix product, with %1 results that each sum %2 products. On test inputs, all of them agree with those of cuBLAS.</source>
<translation>이 커널은 행렬 곱을 계산합니다. 결과는 %1개이고, 각각 곱 %2개의 합입니다. 시험용 입력에서 모든 결과가 cuBLAS의 결과와 일치합니다.</translation>
</message>
<message>
<source>The kernel draws nothing from %1</source>
<translation>커널이 %1에서 가져오는 것이 없습니다</translation>
</message>
<message>
<source>The kernel has a fault</source>
<translation>커널에 결함이 있습니다</translation>
</message>
<message>
<source>The kernel is not checked yet</source>
<translation>커널을 아직 검사하지 않았습니다</translation>
</message>
<message>
<source>The kernel is not checked yet.</source>
<translation>커널을 아직 검사하지 않았습니다.</translation>
</message>
<message>
<source>The kernel is taken alone, without the sizes and the data that its caller gives it. %1</source>
<translation>호출하는 쪽이 넘겨주는 크기와 데이터 없이 커널만 가져옵니다. %1</translation>
</message>
<message>
<source>The kernel only moves data, at %1 of the bandwidth of %2</source>
<translation>커널은 데이터를 옮기기만 하며, %2 대역폭의 %1를 냅니다</translation>
</message>
<message>
<source>The kernel runs at the roof of %1: only less traffic can speed it up</source>
<translation>커널이 %1의 상한에 닿았습니다. 트래픽을 줄여야만 빨라집니다</translation>
</message>
<message>
<source>The kernel uses %1 of the bandwidth of %2</source>
<translation>커널이 %2 대역폭의 %1을(를) 사용합니다</translation>
</message>
<message>
<source>The kernel's call is taken from %1.</source>
<translation>커널 호출은 %1에서 가져왔습니다.</translation>
</message>
<message>
<source>The kernel's check failed</source>
<translation>커널 검사에 실패했습니다</translation>
</message>
<message>
<source>The kernel's results agree with those of cuFFT, but for rounding.</source>
<translation>커널의 결과가 반올림을 빼면 cuFFT의 결과와 일치합니다.</translation>
</message>
<message>
<source>The keys are %1. A colon and a space follow each.</source>
<translation>키는 %1입니다. 각 키 뒤에는 콜론과 공백이 옵니다.</translation>
</message>
<message>
<source>The lanes agree, so the warp runs only one side.</source>
<translation>레인들의 답이 같으므로 워프는 한쪽만 실행합니다.</translation>
</message>
<message>
<source>The lanes walk down a column, so %1 of their words lie in bank %2. Try %3.</source>
<translation>레인들이 열을 따라 내려가므로 워드 %1개가 뱅크 %2에 몰립니다. %3을 써 보세요.</translation>
</message>
<message>
<source>The lanes walk down a column, so %1 of their words lie in bank %2. Try making each row of %3 one element longer.</source>
<translation>레인들이 한 열을 따라 접근하므로 워드 %1개가 뱅크 %2에 몰립니다. %3의 각 행을 원소 하나만큼 늘려 보세요.</translation>
</message>
<message>
<source>The lanes' elements lie %1 bytes apart, so only %2 of the bytes moved are used.</source>
<translation>레인들의 원소가 %1바이트씩 떨어져 있어 옮긴 바이트의 %2만 쓰입니다.</translation>
</message>
<message>
<source>The last rung runs at %1 the speed of the first</source>
<translation>마지막 계단의 속도는 첫 계단의 %1입니다</translation>
</message>
<message>
<source>The lesson has no experiment %1.</source>
<translation>이 수업에는 실험 %1이 없습니다.</translation>
</message>
<message>
<source>The lesson has no text.</source>
<translation>수업에 본문이 없습니다.</translation>
</message>
<message>
<source>The lesson has no value %1.</source>
<translation>이 수업에는 값 %1이 없습니다.</translation>
</message>
<message>
<source>The lessons that were given have no such step.</source>
<translation>주어진 수업에는 그런 단계가 없습니다.</translation>
</message>
<message>
<source>The level whose bytes are counted</source>
<translation>바이트 수를 셀 계층</translation>
</message>
<message>
<source>The levels are %1.</source>
<translation>있는 계층은 %1입니다.</translation>
</message>
<message>
<source>The library</source>
<translation>라이브러리</translation>
</message>
<message>
<source>The library function %1 cannot be converted.</source>
<translation>라이브러리 함수 %1은(는) 변환할 수 없습니다.</translation>
</message>
<message>
<source>The line "%1" is not an access.</source>
<translation>"%1" 줄은 메모리 접근이 아닙니다.</translation>
</message>
<message>
<source>The line of %1, written to since it came.</source>
<translation>%1의 라인입니다. 들어온 뒤에 값이 바뀌었습니다.</translation>
</message>
<message>
<source>The line of %1.</source>
<translation>%1의 라인입니다.</translation>
</message>
<message>
<source>The list and the counts cover accesses %1 to %2.</source>
<translation>목록과 수치의 범위는 %1~%2번 접근입니다.</translation>
</message>
<message>
<source>The list and the counts cover cycles %1 to %2.</source>
<translation>목록과 수치의 범위는 사이클 %1~%2입니다.</translation>
</message>
<message>
<source>The list and the counts cover instructions %1 to %2.</source>
<translation>목록과 수치의 범위는 명령어 %1~%2입니다.</translation>
</message>
<message>
<source>The loop %1 is named twice.</source>
<translation>루프 %1을 두 번 지정했습니다.</translation>
</message>
<message>
<source>The loop requests cache lines some iterations before it needs them, so that they can arrive while it computes. This hides the wait for memory, but does not reduce the traffic.</source>
<translation>루프가 캐시 라인을 몇 반복 앞서 요청하여, 계산하는 동안 도착하게 합니다. 메모리 대기 시간은 가려지지만 트래픽은 줄지 않습니다.</translation>
</message>
<message>
<source>The loop uses two fields of eight, so much of what it fetches is wasted.</source>
<translation>루프가 필드 여덟 개 중 둘만 쓰므로, 읽어 온 데이터의 상당 부분이 낭비됩니다.</translation>
</message>
<message>
<source>The loop visits its elements backwards. It can then start with the data that the loop before it used last, which may still be in the cache. The step is refused if one iteration must run before another.</source>
<translation>루프가 원소를 거꾸로 방문합니다. 그러면 앞 루프가 마지막에 써서 아직 캐시에 있을 데이터부터 시작할 수 있습니다. 어떤 반복이 다른 반복보다 먼저 실행되어야 하면 거부됩니다.</translation>
</message>
<message>
<source>The loop's bounds move by a constant, and the subscripts move back by as much, so the same work runs in the same order. Use it before %1, to make one loop run a few iterations behind another.</source>
<translation>루프의 범위를 상수만큼 옮기고 첨자를 그만큼 되돌리므로, 같은 계산이 같은 순서로 실행됩니다. %1 앞에 써서 한 루프가 다른 루프보다 몇 반복 늦게 실행되게 합니다.</translation>
</message>
<message>
<source>The loops %1 and %2 do not lie inside one another, so they have no order to change.</source>
<translation>루프 %1과 %2는 서로 중첩되어 있지 않아서 바꿀 순서가 없습니다.</translation>
</message>
<message>
<source>The loops and the subscripts stay as they are, but the elements get other addresses. %1 stores a matrix column by column, so a loop that walks down a column accesses consecutive addresses.</source>
<translation>루프와 첨자는 그대로 두고 원소의 주소만 바꿉니다. %1은 행렬을 열 순서로 저장하므로, 열을 따라가는 루프가 연속된 주소에 접근하게 됩니다.</translation>
</message>
<message>
<source>The loops are %1. This is one possible order, since %2 may run at once.</source>
<translation>루프는 %1 순서입니다. %2은 동시에 실행될 수 있으므로 이것은 가능한 순서 중 하나입니다.</translation>
</message>
<message>
<source>The loops are bound to a GPU, so the model uses %1 in place of the CPU.</source>
<translation>루프가 GPU에 바인딩되어 있어, 모델은 CPU 대신 %1을 씁니다.</translation>
</message>
<message>
<source>The loops around it run only their first iteration.</source>
<translation>바깥의 루프는 첫 번째 반복만 실행합니다.</translation>
</message>
<message>
<source>The loops that you name swap places, which is called loop interchange. C stores an array row by row, so it usually pays to make the loop that walks along a row the innermost one. The step is refused if it would reverse a dependence.</source>
<translation>지정한 루프들의 자리를 바꾸며, 이를 루프 교환(loop interchange)이라고 합니다. C는 배열을 행 순서로 저장하므로, 보통 행을 따라 접근하는 루프를 가장 안쪽에 두는 것이 좋습니다. 의존성의 순서가 뒤집히면 거부됩니다.</translation>
</message>
<message>
<source>The loops would lie more than %1 deep.</source>
<translation>루프가 %1겹보다 깊어집니다.</translation>
</message>
<message>
<source>The machine %1 is not a GPU.</source>
<translation>머신 %1은 GPU가 아닙니다.</translation>
</message>
<message>
<source>The machine does not say its %1.</source>
<translation>머신에 %1이 적혀 있지 않습니다.</translation>
</message>
<message>
<source>The machine has no cache %1.</source>
<translation>이 머신에는 %1 캐시가 없습니다.</translation>
</message>
<message>
<source>The machine has no level %1.</source>
<translation>머신에 %1 계층이 없습니다.</translation>
</message>
<message>
<source>The machine must stay as it was.</source>
<translation>머신은 바꾸면 안 됩니다.</translation>
</message>
<message>
<source>The macro %1 expands too far.</source>
<translation>매크로 %1이 너무 길게 확장됩니다.</translation>
</message>
<message>
<source>The mapper beats your schedule %2 in %1</source>
<translation>매퍼가 %1에서 내 스케줄보다 %2 낫습니다</translation>
</message>
<message>
<source>The mapper cannot search a large output with several loops in one subscript, as %1 has.</source>
<translation>매퍼는 %1처럼 한 첨자에 여러 루프가 있는 큰 출력을 탐색할 수 없습니다.</translation>
</message>
<message>
<source>The mapper cuts %1 by %2</source>
<translation>매퍼가 %1을 %2 줄입니다</translation>
</message>
<message>
<source>The mapper starts from plain loops, with constant bounds and steps of 1, and %1 is not one.</source>
<translation>매퍼는 범위가 상수이고 1씩 증가하는 단순한 루프에서 시작하는데, %1은 그렇지 않습니다.</translation>
</message>
<message>
<source>The mapper takes loops that may run in any order, as those of a sum may.</source>
<translation>매퍼는 합을 구하는 루프처럼 어떤 순서로든 실행할 수 있는 루프를 받습니다.</translation>
</message>
<message>
<source>The mapper's Pareto front</source>
<translation>매퍼의 파레토 경계</translation>
</message>
<message>
<source>The mark %1 does not apply to what follows it.</source>
<translation>표시 %1은 뒤따르는 코드에 적용할 수 없습니다.</translation>
</message>
<message>
<source>The mark %1 has the wrong arguments.</source>
<translation>표시 %1의 인수가 잘못되었습니다.</translation>
</message>
<message>
<source>The mark %1 needs a loop with affine bounds.</source>
<translation>%1 표시에는 경계가 아핀(affine)인 루프가 필요합니다.</translation>
</message>
<message>
<source>The marked elements end with wrong values. %1</source>
<translation>표시된 원소는 최종 값이 틀립니다. %1</translation>
</message>
<message>
<source>The marked lines are loop %1. For another, right-click it under Running.</source>
<translation>표시된 줄은 루프 %1입니다. 다른 루프는 실행 중 탭에서 오른쪽 클릭하세요.</translation>
</message>
<message>
<source>The miss penalty is the average access time of %1.</source>
<translation>미스 페널티는 %1의 평균 접근 시간입니다.</translation>
</message>
<message>
<source>The miss penalty is the latency of DRAM.</source>
<translation>미스 페널티는 DRAM의 지연 시간입니다.</translation>
</message>
<message>
<source>The misses have not been counted yet.</source>
<translation>미스를 아직 세지 않았습니다.</translation>
</message>
<message>
<source>The mistake %1 would pass for the answer, %2.</source>
<translation>오답 %1이 정답 %2으로 인정되어 버립니다.</translation>
</message>
<message>
<source>The model has no counts for these versions</source>
<translation>모델에 이 버전들의 수치가 없습니다</translation>
</message>
<message>
<source>The model judged %1 schedules, and %2 were run.</source>
<translation>모델이 스케줄 %1개를 평가했고, %2개를 실행했습니다.</translation>
</message>
<message>
<source>The model ranks many schedules, and the most promising are proved, checked and timed. Stop at any time: the best so far stays.</source>
<translation>모델이 많은 스케줄의 순위를 매기고, 유망한 것을 증명하고 검사하고 측정합니다. 언제 멈춰도 그때까지의 최선은 남습니다.</translation>
</message>
<message>
<source>The most rows; by default 100 on the terminal, and all in a file.</source>
<translation>최대 행 수입니다. 기본값은 터미널에서 100, 파일에서는 전체입니다.</translation>
</message>
<message>
<source>The name %1 is taken.</source>
<translation>이름 %1은 이미 쓰이고 있습니다.</translation>
</message>
<message>
<source>The nest finishes one small block of iterations, a tile, before it starts the next. If a tile's data fits in the cache, it is reused there instead of being fetched again. Each loop becomes two: %1 becomes the outer loop %2, which counts the tiles, and the inner loop %3, which counts within a tile.</source>
<translation>반복의 작은 묶음인 타일 하나를 끝낸 뒤 다음 타일을 시작합니다. 타일의 데이터가 캐시에 들어가면 다시 읽어 오지 않고 재사용합니다. 각 루프는 둘이 됩니다. %1은 타일을 세는 바깥 루프 %2와 타일 안을 세는 안쪽 루프 %3이 됩니다.</translation>
</message>
<message>
<source>The nest stays as it was.</source>
<translation>루프는 그대로입니다.</translation>
</message>
<message>
<source>The next tile takes its place.</source>
<translation>다음 타일이 그 자리에 들어옵니다.</translation>
</message>
<message>
<source>The next tile would be loaded before %1 writes %2, which belongs to it.</source>
<translation>%1이 다음 타일에 속한 %2에 쓰기 전에 그 타일을 로드하게 됩니다.</translation>
</message>
<message>
<source>The number of the first access, from 1.</source>
<translation>첫 접근의 번호입니다. 1부터 셉니다.</translation>
</message>
<message>
<source>The numbers of loops (%1) and of sizes (%2) differ.</source>
<translation>루프의 수(%1)와 크기의 수(%2)가 다릅니다.</translation>
</message>
<message>
<source>The only card copies within itself at %1 the speed of its link to the host</source>
<translation>하나뿐인 카드의 내부 복사는 호스트와의 링크보다 %1 빠릅니다</translation>
</message>
<message>
<source>The only dependence points **forwards** in time.</source>
<translation>하나뿐인 의존성이 시간 **순방향**을 가리킵니다.</translation>
</message>
<message>
<source>The page %1 has no topic %2.</source>
<translation>%1 페이지에는 %2 탭이 없습니다.</translation>
</message>
<message>
<source>The page %1 leaves no room for charts.</source>
<translation>%1 페이지에는 차트를 둘 자리가 없습니다.</translation>
</message>
<message>
<source>The page that the window shows.</source>
<translation>창에 표시할 페이지입니다.</translation>
</message>
<message>
<source>The picture's size. A PNG has twice as many pixels.</source>
<translation>그림의 크기입니다. PNG의 픽셀 수는 그 두 배입니다.</translation>
</message>
<message>
<source>The plain triple loop walks down the columns of a matrix, and misses the cache there.</source>
<translation>단순한 삼중 루프는 행렬을 열 방향으로 접근하여 캐시 미스를 냅니다.</translation>
</message>
<message>
<source>The pointers in %1 must be set once, to evenly spaced rows.</source>
<translation>%1의 포인터는 간격이 일정한 행을 가리키도록 한 번만 설정해야 합니다.</translation>
</message>
<message>
<source>The probe</source>
<translation>측정 프로그램</translation>
</message>
<message>
<source>The probe failed: %1.</source>
<translation>프로브가 실패했습니다: %1.</translation>
</message>
<message>
<source>The probe has no chart %1.</source>
<translation>이 프로브에는 %1 차트가 없습니다.</translation>
</message>
<message>
<source>The probe printed too few readings for its charts.</source>
<translation>프로브가 출력한 측정값이 차트를 그리기에 부족합니다.</translation>
</message>
<message>
<source>The probe's source</source>
<translation>프로브의 소스</translation>
</message>
<message>
<source>The processor's ceilings</source>
<translation>프로세서의 상한</translation>
</message>
<message>
<source>The program computes with integers, whose types cannot be swapped for others.</source>
<translation>이 프로그램은 정수로 계산하므로 자료형을 바꿀 수 없습니다.</translation>
</message>
<message>
<source>The program computes wrong results</source>
<translation>프로그램이 틀린 결과를 계산합니다</translation>
</message>
<message>
<source>The program ends in the middle of a statement.</source>
<translation>프로그램이 문장 중간에서 끝납니다.</translation>
</message>
<message>
<source>The program has an error</source>
<translation>프로그램에 오류가 있습니다</translation>
</message>
<message>
<source>The program has no schedule to check. Data decides some of its subscripts or loops, so only a run, such as %1, can test those.</source>
<translation>검사할 스케줄이 없습니다. 일부 첨자나 루프는 데이터에 따라 정해지므로, %1처럼 실행해 보아야 확인할 수 있습니다.</translation>
</message>
<message>
<source>The program is longer than 1 MiB.</source>
<translation>프로그램이 1 MiB보다 깁니다.</translation>
</message>
<message>
<source>The program is sound. It has no schedule.</source>
<translation>프로그램에 문제가 없습니다. 스케줄은 없습니다.</translation>
</message>
<message>
<source>The program is too long once its calls are written out.</source>
<translation>함수 호출을 모두 펼치면 프로그램이 너무 길어집니다.</translation>
</message>
<message>
<source>The program must stay as it was.</source>
<translation>프로그램은 바꾸면 안 됩니다.</translation>
</message>
<message>
<source>The program never reaches this %1.</source>
<translation>프로그램이 이 %1에 도달하지 않습니다.</translation>
</message>
<message>
<source>The program prefetches %1.</source>
<translation>프로그램이 %1을 프리페치합니다.</translation>
</message>
<message>
<source>The program runs more than %1 statements in a row without touching memory, which is too many to follow.</source>
<translation>프로그램이 메모리에 접근하지 않고 문장을 %1개 넘게 연달아 실행하므로 끝까지 따라갈 수 없습니다.</translation>
</message>
<message>
<source>The program stops here: an %1 fails, or it calls %2 or %3.</source>
<translation>프로그램이 여기서 멈춥니다. %1이 실패했거나 %2 또는 %3을 호출했습니다.</translation>
</message>
<message>
<source>The program writes no result, so there is nothing to compare.</source>
<translation>프로그램이 결과를 쓰지 않아 비교할 것이 없습니다.</translation>
</message>
<message>
<source>The program's bounds or subscripts are too large to compute with.</source>
<translation>프로그램의 경계나 첨자가 너무 커서 계산할 수 없습니다.</translation>
</message>
<message>
<source>The program's error</source>
<translation>프로그램의 오류</translation>
</message>
<message>
<source>The race loses %1 of the increments</source>
<translation>경쟁 상태에서는 증가의 %1가 사라집니다</translation>
</message>
<message>
<source>The race lost nothing this time</source>
<translation>이번에는 경쟁 상태에서 사라진 것이 없습니다</translation>
</message>
<message>
<source>The real run</source>
<translation>실제 실행</translation>
</message>
<message>
<source>The recursion of %1 was stopped at the limit of %2 nested calls.</source>
<translation>%1의 재귀 호출이 깊이 한도인 %2단계에 이르러 중단했습니다.</translation>
</message>
<message>
<source>The recursion of %1 was stopped before it overflowed the stack, which has %2 on a CPU and %3 for each thread of a GPU.</source>
<translation>스택이 넘치기 전에 %1의 재귀 호출을 중단했습니다. 스택의 크기는 CPU에서 %2, GPU에서는 스레드마다 %3입니다.</translation>
</message>
<message>
<source>The reference</source>
<translation>기준 프로그램</translation>
</message>
<message>
<source>The reference has %1, but the program has %2.</source>
<translation>기준 프로그램에는 %1이 있지만, 프로그램에는 %2가 있습니다.</translation>
</message>
<message>
<source>The reference reads %1, which the program does not have.</source>
<translation>기준 프로그램이 %1을 읽지만, 프로그램에는 이 변수가 없습니다.</translation>
</message>
<message>
<source>The reference writes %1, which the program does not have.</source>
<translation>기준 프로그램이 %1에 값을 쓰지만, 프로그램에는 이 변수가 없습니다.</translation>
</message>
<message>
<source>The reference writes nothing that the program has too.</source>
<translation>기준 프로그램이 값을 쓰는 변수 중에 프로그램에도 있는 것이 없습니다.</translation>
</message>
<message>
<source>The registers hold only %1.</source>
<translation>레지스터에는 %1까지만 들어갑니다.</translation>
</message>
<message>
<source>The result comes from %1.</source>
<translation>결과는 %1에서 옵니다.</translation>
</message>
<message>
<source>The result differs from that of %1.</source>
<translation>결과가 %1의 결과와 다릅니다.</translation>
</message>
<message>
<source>The result is unverified. %1</source>
<translation>결과를 검증하지 못했습니다. %1</translation>
</message>
<message>
<source>The result is wrong. %1</source>
<translation>결과가 틀렸습니다. %1</translation>
</message>
<message>
<source>The result stays in %1, in a dirty line, until that is evicted.</source>
<translation>결과는 내보낼 때까지 %1의 더티 라인에 머뭅니다.</translation>
</message>
<message>
<source>The results could not be verified</source>
<translation>결과를 검증하지 못했습니다</translation>
</message>
<message>
<source>The reused part fits %1</source>
<translation>재사용 부분은 %1에 들어갑니다</translation>
</message>
<message>
<source>The rows of %1 are not known here.</source>
<translation>여기서는 %1의 행을 알 수 없습니다.</translation>
</message>
<message>
<source>The rows of %1 cannot be cut into pieces of %2 elements.</source>
<translation>%1의 행은 원소 %2개씩의 조각으로 나눌 수 없습니다.</translation>
</message>
<message>
<source>The rows of a vector of vectors lie in one block here, and finding a row costs no access.</source>
<translation>여기서는 벡터의 벡터에서 모든 행이 한 블록에 연속으로 놓이며, 행을 찾는 데 메모리 접근이 들지 않습니다.</translation>
</message>
<message>
<source>The run and its check need %1, which is over half of the %2 of memory.</source>
<translation>실행과 검사에 %1가 필요한데, 메모리 %2의 절반을 넘습니다.</translation>
</message>
<message>
<source>The run gave no result</source>
<translation>실행 결과를 얻지 못했습니다</translation>
</message>
<message>
<source>The run needs %1 of device memory, and %2 has %3 free.</source>
<translation>실행에 디바이스 메모리 %1가 필요한데, %2의 여유는 %3입니다.</translation>
</message>
<message>
<source>The run was stopped at the limit of %1 accesses and iterations.</source>
<translation>접근과 반복의 합이 한도인 %1회에 이르러 실행을 중단했습니다.</translation>
</message>
<message>
<source>The runner belongs to another version of Tilescope.</source>
<translation>실행기가 다른 버전의 Tilescope에 속합니다.</translation>
</message>
<message>
<source>The runner failed: %1.</source>
<translation>실행기에서 오류가 났습니다: %1.</translation>
</message>
<message>
<source>The runner stopped without an answer.</source>
<translation>실행기가 응답 없이 멈췄습니다.</translation>
</message>
<message>
<source>The same multiply, tiled by hand in ordinary C and checked against plain loops.</source>
<translation>같은 곱셈을 일반 C로 직접 타일링하고, 단순한 루프와 결과를 대조합니다.</translation>
</message>
<message>
<source>The same schedule runs in each type. The error is against the plain program in double, on inputs between −1 and 1, which bytes hold in steps of 1/127.</source>
<translation>같은 스케줄을 자료형마다 실행합니다. 오차는 double로 계산한 원래 프로그램이 기준입니다. 입력은 −1과 1 사이이며, 바이트는 이를 1/127 간격으로 담습니다.</translation>
</message>
<message>
<source>The schedule</source>
<translation>스케줄</translation>
</message>
<message>
<source>The schedule is legal.</source>
<translation>올바른 스케줄입니다.</translation>
</message>
<message>
<source>The schedule must stay as it was.</source>
<translation>스케줄은 바꾸면 안 됩니다.</translation>
</message>
<message>
<source>The search for more rows stopped at access %1.</source>
<translation>%1번 접근에서 행 찾기를 멈췄습니다.</translation>
</message>
<message>
<source>The search was interrupted. These figures cover only the first %1 of %2 layers.</source>
<translation>탐색이 중단되었습니다. 이 수치는 레이어 %2개 중 처음 %1개만의 결과입니다.</translation>
</message>
<message>
<source>The search was interrupted. This is the best mapping so far.</source>
<translation>탐색이 중단되었습니다. 지금까지 찾은 가장 좋은 매핑입니다.</translation>
</message>
<message>
<source>The sector of %1 bytes at address %2, wanted for %3.</source>
<translation>주소 %2에 있는 %1바이트 섹터이며, %3 때문에 필요합니다.</translation>
</message>
<message>
<source>The side of length %1 cannot be dragged, since no tile size that you can change sets it.</source>
<translation>길이가 %1인 변은 바꿀 수 있는 타일 크기로 정해지지 않아서 끌 수 없습니다.</translation>
</message>
<message>
<source>The size %1 has no value.</source>
<translation>크기 %1에 값이 없습니다.</translation>
</message>
<message>
<source>The size of a launch must not depend on data, or on a loop of over 64 iterations.</source>
<translation>런치의 크기는 데이터나, 64번 넘게 반복하는 루프에 따라 달라지면 안 됩니다.</translation>
</message>
<message>
<source>The size of the field %1 is not known.</source>
<translation>필드 %1의 크기를 알 수 없습니다.</translation>
</message>
<message>
<source>The size of this array is not known.</source>
<translation>이 배열의 크기를 알 수 없습니다.</translation>
</message>
<message>
<source>The smallest takes %1 of the bytes of double</source>
<translation>가장 작은 것은 double의 %1만 차지합니다</translation>
</message>
<message>
<source>The solution fails. %1</source>
<translation>모범 답안이 통과하지 못합니다. %1</translation>
</message>
<message>
<source>The solution misses the goal %1.</source>
<translation>모범 답안이 목표 %1에 못 미칩니다.</translation>
</message>
<message>
<source>The step %1 has no text.</source>
<translation>%1 단계에 본문이 없습니다.</translation>
</message>
<message>
<source>The step %1 has no use for %2.</source>
<translation>%1 단계에서는 %2을 쓰지 않습니다.</translation>
</message>
<message>
<source>The step %1 is not proved. %2</source>
<translation>%1 단계가 증명되지 않았습니다. %2</translation>
</message>
<message>
<source>The step %1 is skipped. %2</source>
<translation>%1 단계를 건너뜁니다. %2</translation>
</message>
<message>
<source>The step %1 needs %2.</source>
<translation>%1 단계에는 %2이 필요합니다.</translation>
</message>
<message>
<source>The step %1 would no longer apply. %2</source>
<translation>%1 단계를 더 이상 적용할 수 없게 됩니다. %2</translation>
</message>
<message>
<source>The step %1 writes such instructions, so schedule without it. %2</source>
<translation>%1 단계가 그런 명령어를 만들므로 스케줄에서 이 단계를 빼세요. %2</translation>
</message>
<message>
<source>The step covers cycles %1 to %2, and the picture shows cycle %3.</source>
<translation>이 구간은 사이클 %1~%2이며, 그림은 사이클 %3입니다.</translation>
</message>
<message>
<source>The step ends where it needs %1.</source>
<translation>%1이 와야 할 곳에서 단계가 끝납니다.</translation>
</message>
<message>
<source>The step is complete before %1.</source>
<translation>단계는 %1 앞에서 이미 끝났습니다.</translation>
</message>
<message>
<source>The step needs %1 where it has %2.</source>
<translation>%2 자리에는 %1이 와야 합니다.</translation>
</message>
<message>
<source>The step of loop %1 is 0, so it never ends.</source>
<translation>루프 %1의 증가량이 0이어서 끝나지 않습니다.</translation>
</message>
<message>
<source>The step whose result is drawn</source>
<translation>결과를 그릴 단계</translation>
</message>
<message>
<source>The step's change</source>
<translation>이 단계의 변경 내용</translation>
</message>
<message>
<source>The steps are %1.</source>
<translation>쓸 수 있는 단계는 %1입니다.</translation>
</message>
<message>
<source>The steps are for an accelerator, so the real scale uses the watched scale's machine.</source>
<translation>이 단계들은 가속기용이므로 실제 규모에서도 관찰 규모의 머신을 사용합니다.</translation>
</message>
<message>
<source>The string %1 is used as data, which cannot be converted.</source>
<translation>문자열 %1을(를) 데이터로 사용하는 코드는 변환할 수 없습니다.</translation>
</message>
<message>
<source>The struct %1 has no fields.</source>
<translation>구조체 %1에 필드가 없습니다.</translation>
</message>
<message>
<source>The sums in %1 must lie side by side along %2, and stay put along %3.</source>
<translation>%1의 합은 %2을 따라 나란히 놓이고, %3을 따라서는 제자리에 있어야 합니다.</translation>
</message>
<message>
<source>The sums into %1 are added in another order, so their rounding changes.</source>
<translation>%1에 더하는 순서가 달라져 반올림이 달라집니다.</translation>
</message>
<message>
<source>The sums must be kept at a loop that lies around %1.</source>
<translation>부분합은 %1을 둘러싼 루프에서 보관해야 합니다.</translation>
</message>
<message>
<source>The tab of a page that has several.</source>
<translation>탭이 여럿인 페이지에서 표시할 탭입니다.</translation>
</message>
<message>
<source>The table goes on: use %1, or a larger %2.</source>
<translation>표가 더 이어집니다. %1을 쓰거나 %2를 늘리세요.</translation>
</message>
<message>
<source>The table has no column %1.</source>
<translation>표에 %1 열이 없습니다.</translation>
</message>
<message>
<source>The table of accesses is that of a CPU's cache.</source>
<translation>접근 표는 CPU의 캐시에만 있습니다.</translation>
</message>
<message>
<source>The text has no title.</source>
<translation>본문에 제목이 없습니다.</translation>
</message>
<message>
<source>The thread loops of a warp need %1 lanes, and a warp has %2.</source>
<translation>워프의 스레드 루프에 레인이 %1개 필요한데, 워프에는 %2개가 있습니다.</translation>
</message>
<message>
<source>The threads of a kernel written in CUDA have no order of iterations to draw.</source>
<translation>CUDA로 작성한 커널의 스레드에는 그림으로 나타낼 반복 순서가 없습니다.</translation>
</message>
<message>
<source>The tile fills %1's only word</source>
<translation>타일이 %1의 하나뿐인 워드를 채웁니다</translation>
</message>
<message>
<source>The tile in %1 slides on to %2: only %3 of its %4 words come from %5.</source>
<translation>%1의 타일이 %2으로 밀려갑니다. %4워드 중 %3워드만 %5에서 옵니다.</translation>
</message>
<message>
<source>The tiles do not fit %1: they need %2 = %3 words, and it has %4.</source>
<translation>타일이 %1에 들어가지 않습니다. %2 = %3워드가 필요한데, 용량은 %4워드입니다.</translation>
</message>
<message>
<source>The tiles do not fit %1: with double buffering they need 2 × (%2) = %3 words, and it has %4.</source>
<translation>타일이 %1에 들어가지 않습니다. 이중 버퍼링에는 2 × (%2) = %3워드가 필요한데, 용량은 %4워드입니다.</translation>
</message>
<message>
<source>The tiles of %1 overlap or have gaps, and are too many to count.</source>
<translation>%1의 타일은 서로 겹치거나 틈이 있고, 너무 많아서 셀 수 없습니다.</translation>
</message>
<message>
<source>The time that %1 gives cannot be known.</source>
<translation>%1이(가) 반환하는 시간은 알 수 없습니다.</translation>
</message>
<message>
<source>The times of %1 and %2 overlap</source>
<translation>%1과 %2의 시간 범위가 겹칩니다</translation>
</message>
<message>
<source>The title "%1" was written for other numbers, so it is not used.</source>
<translation>제목 "%1"은 다른 수치에 맞춰 쓴 것이어서 사용하지 않습니다.</translation>
</message>
<message>
<source>The trace has more than %1 lines.</source>
<translation>트레이스가 %1줄을 넘습니다.</translation>
</message>
<message>
<source>The trace has more than %1 loads and stores.</source>
<translation>트레이스의 적재와 저장이 %1개를 넘습니다.</translation>
</message>
<message>
<source>The trace has no load and no store.</source>
<translation>트레이스에 적재도 저장도 없습니다.</translation>
</message>
<message>
<source>The trace never accesses %1.</source>
<translation>트레이스는 %1에 접근하지 않습니다.</translation>
</message>
<message>
<source>The trace touches more than %1 pages of %2.</source>
<translation>트레이스가 접근하는 %2 페이지가 %1개를 넘습니다.</translation>
</message>
<message>
<source>The traffic cannot be counted. %1</source>
<translation>트래픽을 계산할 수 없습니다. %1</translation>
</message>
<message>
<source>The two loops are not adjacent: %1 stands between them.</source>
<translation>두 루프가 붙어 있지 않습니다. 사이에 %1이 있습니다.</translation>
</message>
<message>
<source>The two loops need different names.</source>
<translation>두 루프의 이름은 서로 달라야 합니다.</translation>
</message>
<message>
<source>The type %1 cannot be converted.</source>
<translation>타입 %1은(는) 변환할 수 없습니다.</translation>
</message>
<message>
<source>The unit in which global memory moves.</source>
<translation>전역 메모리가 이동하는 단위입니다.</translation>
</message>
<message>
<source>The unscheduled program</source>
<translation>스케줄 적용 전 프로그램</translation>
</message>
<message>
<source>The value %1 is defined by itself.</source>
<translation>값 %1이 자기 자신으로 정의되어 있습니다.</translation>
</message>
<message>
<source>The value comes from a lane that took no part in the shuffle.</source>
<translation>이 값은 셔플에 참여하지 않은 레인에서 왔습니다.</translation>
</message>
<message>
<source>The value of %1 comes from data that is not known.</source>
<translation>%1의 값은 알 수 없는 데이터에서 나옵니다.</translation>
</message>
<message>
<source>The value that %1 keeps</source>
<translation>%1의 고정 값</translation>
</message>
<message>
<source>The values are compared in another order. That matters only for a NaN, or for the sign of a zero.</source>
<translation>값을 비교하는 순서가 달라집니다. NaN이 있거나 0의 부호가 다를 때만 결과가 달라집니다.</translation>
</message>
<message>
<source>The versions themselves, and their measured times, do not change</source>
<translation>버전 자체와 측정 시간은 바뀌지 않습니다</translation>
</message>
<message>
<source>The view %1 does not suit this experiment.</source>
<translation>%1 보기는 이 실험에 맞지 않습니다.</translation>
</message>
<message>
<source>The wait for a hit in this level.</source>
<translation>이 계층에서 히트할 때 기다리는 시간입니다.</translation>
</message>
<message>
<source>The wait for a miss in the last level.</source>
<translation>마지막 계층에서 미스가 났을 때 기다리는 시간입니다.</translation>
</message>
<message>
<source>The warp runs one side at a time, with the other lanes masked off.</source>
<translation>워프는 나머지 레인을 마스크한 채 한쪽씩 차례로 실행합니다.</translation>
</message>
<message>
<source>The warps of this nest run over 10^15 instructions, too many to count.</source>
<translation>이 루프의 워프는 명령어를 10^15개 넘게 실행하므로 셀 수 없습니다.</translation>
</message>
<message>
<source>The way to this %1 is not understood.</source>
<translation>이 %1까지의 실행 경로를 알아낼 수 없습니다.</translation>
</message>
<message>
<source>The whole run fits in %1</source>
<translation>실행 전체가 %1에 들어갑니다</translation>
</message>
<message>
<source>The whole tile fits, so each line is fetched about once for the tile.</source>
<translation>타일 전체가 들어가므로 타일 하나에서 각 라인을 한 번쯤만 가져옵니다.</translation>
</message>
<message>
<source>The whole window</source>
<translation>창 전체</translation>
</message>
<message>
<source>The width of a SIMD register.</source>
<translation>SIMD 레지스터의 폭입니다.</translation>
</message>
<message>
<source>The window skips pixels, so the SIMD lanes go to different filters instead.</source>
<translation>윈도가 픽셀을 건너뛰므로, SIMD 레인을 서로 다른 필터에 배정합니다.</translation>
</message>
<message>
<source>The word of one bank.</source>
<translation>뱅크 하나의 워드 크기입니다.</translation>
</message>
<message>
<source>The working set of loop %1 is not known: it calls itself, or the iterations that were examined make no access.</source>
<translation>루프 %1의 작업 집합은 알 수 없습니다. 재귀 호출을 하거나, 살펴본 반복에 접근이 없습니다.</translation>
</message>
<message>
<source>The working sets are being counted.</source>
<translation>작업 집합을 계산하고 있습니다.</translation>
</message>
<message>
<source>The write goes around %1, which takes in no line for it.</source>
<translation>이 쓰기는 %1을 거치지 않으며, 라인도 가져오지 않습니다.</translation>
</message>
<message>
<source>The write goes around the cache.</source>
<translation>이 쓰기는 캐시를 거치지 않습니다.</translation>
</message>
<message>
<source>The write invalidates the copies of this line that %1 other cores hold.</source>
<translation>이 쓰기로 다른 코어 %1개가 가진 이 라인의 사본이 무효화됩니다.</translation>
</message>
<message>
<source>The write invalidates the copy of this line that core %1 holds.</source>
<translation>이 쓰기로 코어 %1이 가진 이 라인의 사본이 무효화됩니다.</translation>
</message>
<message>
<source>There are %1.</source>
<translation>지금 있는 것은 %1입니다.</translation>
</message>
<message>
<source>There are no answers in %1.</source>
<translation>%1에 답안이 없습니다.</translation>
</message>
<message>
<source>There are no iterations to draw.</source>
<translation>그릴 반복이 없습니다.</translation>
</message>
<message>
<source>There are no totals</source>
<translation>합계가 없습니다</translation>
</message>
<message>
<source>There is no GPU to measure: %1.</source>
<translation>측정할 GPU가 없습니다: %1.</translation>
</message>
<message>
<source>There is no SVG file %1 beside the lesson.</source>
<translation>수업 폴더에 SVG 파일 %1이 없습니다.</translation>
</message>
<message>
<source>There is no access %1.</source>
<translation>%1번 접근은 없습니다.</translation>
</message>
<message>
<source>There is no array %1 in memory.</source>
<translation>메모리에 %1이라는 배열은 없습니다.</translation>
</message>
<message>
<source>There is no array %1.</source>
<translation>배열 %1은 없습니다.</translation>
</message>
<message>
<source>There is no barrier %1: the nest has %2.</source>
<translation>%1번 배리어는 없습니다. 이 루프의 배리어는 %2개입니다.</translation>
</message>
<message>
<source>There is no command %1.</source>
<translation>%1 명령은 없습니다.</translation>
</message>
<message>
<source>There is no command or file %1.</source>
<translation>%1에 해당하는 명령이나 파일이 없습니다.</translation>
</message>
<message>
<source>There is no control, page or size %1.</source>
<translation>%1이라는 컨트롤, 페이지, 크기는 없습니다.</translation>
</message>
<message>
<source>There is no display, so %1 runs in the terminal.</source>
<translation>디스플레이가 없어 %1을 터미널에서 실행합니다.</translation>
</message>
<message>
<source>There is no element %1.</source>
<translation>%1이라는 원소는 없습니다.</translation>
</message>
<message>
<source>There is no format %1.</source>
<translation>%1 형식은 없습니다.</translation>
</message>
<message>
<source>There is no key %1 here.</source>
<translation>여기에는 %1 키가 없습니다.</translation>
</message>
<message>
<source>There is no lesson %1.</source>
<translation>%1 수업은 없습니다.</translation>
</message>
<message>
<source>There is no lesson in %1.</source>
<translation>%1에는 수업이 없습니다.</translation>
</message>
<message>
<source>There is no level %1 to stage in.</source>
<translation>스테이징할 %1 계층이 없습니다.</translation>
</message>
<message>
<source>There is no loop %1 around %2.</source>
<translation>%2을 둘러싼 루프 %1은 없습니다.</translation>
</message>
<message>
<source>There is no loop %1 at this step.</source>
<translation>이 단계에는 루프 %1이 없습니다.</translation>
</message>
<message>
<source>There is no network or file %1.</source>
<translation>%1에 해당하는 신경망이나 파일이 없습니다.</translation>
</message>
<message>
<source>There is no panel %1.</source>
<translation>%1 패널은 없습니다.</translation>
</message>
<message>
<source>There is no probe %1.</source>
<translation>%1 프로브는 없습니다.</translation>
</message>
<message>
<source>There is no schedule, so there is nothing to compare the results with. To check code that you changed by hand, give it a reference.</source>
<translation>스케줄이 없으므로 결과를 비교할 대상이 없습니다. 직접 고친 코드를 검사하려면 기준 프로그램(reference)을 지정하세요.</translation>
</message>
<message>
<source>There is no score %1.</source>
<translation>%1 지표는 없습니다.</translation>
</message>
<message>
<source>There is no statement %1.</source>
<translation>문장 %1은 없습니다.</translation>
</message>
<message>
<source>There is no step %1.</source>
<translation>%1 단계는 없습니다.</translation>
</message>
<message>
<source>There is no table of accesses</source>
<translation>접근 표가 없습니다</translation>
</message>
<message>
<source>There is no view %1.</source>
<translation>%1 보기는 없습니다.</translation>
</message>
<message>
<source>There is not enough free memory for the run.</source>
<translation>실행에 쓸 여유 메모리가 부족합니다.</translation>
</message>
<message>
<source>There is not enough memory for this.</source>
<translation>메모리가 부족합니다.</translation>
</message>
<message>
<source>There is room for the lines that are reused, but too many of them map to the same sets. Each line is fetched %1 times for the tile. Try padding the arrays.</source>
<translation>재사용하는 라인이 들어갈 공간은 있지만, 너무 많은 라인이 같은 세트에 매핑됩니다. 타일 하나에서 각 라인을 %1번 가져옵니다. 배열에 패딩을 넣어 보세요.</translation>
</message>
<message>
<source>These are built in: %1.</source>
<translation>내장된 것은 %1입니다.</translation>
</message>
<message>
<source>These are the counts of a kernel that has a fault: %1.</source>
<translation>결함이 있는 커널의 집계입니다: %1.</translation>
</message>
<message>
<source>These have no current recording: %1.</source>
<translation>최신 기록이 없는 것: %1.</translation>
</message>
<message>
<source>These loops do not lie inside one another.</source>
<translation>이 루프들은 서로 중첩되어 있지 않습니다.</translation>
</message>
<message>
<source>These machines have no total in common, so both keep one pace.</source>
<translation>두 머신에 공통된 합계가 없어 같은 속도로 진행합니다.</translation>
</message>
<message>
<source>These runs show no difference from %1. But a step is forced, so other inputs or another order of the threads may give a wrong result.</source>
<translation>이번 실행에서는 %1의 결과와 차이가 없었습니다. 하지만 강제한 단계가 있으므로, 입력이나 스레드의 실행 순서가 달라지면 틀린 결과가 나올 수 있습니다.</translation>
</message>
<message>
<source>These two pointers do not point into the same array.</source>
<translation>두 포인터가 같은 배열을 가리키지 않습니다.</translation>
</message>
<message>
<source>These versions cannot be compared</source>
<translation>이 버전들은 비교할 수 없습니다</translation>
</message>
<message>
<source>They all want the same word, which its bank broadcasts.</source>
<translation>모두 같은 워드를 원하므로 뱅크가 그것을 브로드캐스트합니다.</translation>
</message>
<message>
<source>They are numbered from 0 to %1.</source>
<translation>차원 번호는 0부터 %1까지입니다.</translation>
</message>
<message>
<source>They are numbered from 1 to %1.</source>
<translation>번호는 1부터 %1까지입니다.</translation>
</message>
<message>
<source>They may fill the unused part of a buffer, or add products of padding. Stage the arrays first, once each.</source>
<translation>추가 반복은 버퍼의 남는 부분을 채우거나 패딩의 곱을 더하는 것만 할 수 있습니다. 먼저 배열을 한 번씩 스테이징하세요.</translation>
</message>
<message>
<source>They may run in any order, or all at once.</source>
<translation>어떤 순서로 실행해도 되고 한꺼번에 실행해도 됩니다.</translation>
</message>
<message>
<source>They share %1 elements that lie %2 bytes apart, so only %3 of the bytes moved are used.</source>
<translation>%2바이트씩 떨어진 원소 %1개를 공유하므로, 옮긴 바이트의 %3만 쓰입니다.</translation>
</message>
<message>
<source>They share the iterations of a parallel loop.</source>
<translation>병렬 루프의 반복을 나누어 맡습니다.</translation>
</message>
<message>
<source>They take %1 of the card's %2 places.</source>
<translation>카드의 %2자리 중 %1자리를 차지합니다.</translation>
</message>
<message>
<source>They want only %1 different words, and each bank broadcasts its own.</source>
<translation>서로 다른 워드는 %1개뿐이며, 각 뱅크가 자기 워드를 브로드캐스트합니다.</translation>
</message>
<message>
<source>This %1 has no %2 before it.</source>
<translation>이 %1 앞에 %2이 없습니다.</translation>
</message>
<message>
<source>This %1 is never closed.</source>
<translation>이 %1이 닫히지 않았습니다.</translation>
</message>
<message>
<source>This %1 is not in a loop.</source>
<translation>이 %1은 루프 안에 있지 않습니다.</translation>
</message>
<message>
<source>This %1 is the whole body.</source>
<translation>이 %1이 본문의 전부입니다.</translation>
</message>
<message>
<source>This %1 line is not understood.</source>
<translation>이 %1 줄은 해석할 수 없습니다.</translation>
</message>
<message>
<source>This %1 loop never ends.</source>
<translation>이 %1 루프는 끝나지 않습니다.</translation>
</message>
<message>
<source>This %1 never ends.</source>
<translation>이 %1이 닫히지 않았습니다.</translation>
</message>
<message>
<source>This C file is too large or too tangled to convert.</source>
<translation>이 C 파일은 너무 크거나 복잡해서 변환할 수 없습니다.</translation>
</message>
<message>
<source>This accelerator has no level %1.</source>
<translation>이 가속기에는 %1 계층이 없습니다.</translation>
</message>
<message>
<source>This accelerator has one multiplier, so there is nothing to bind to.</source>
<translation>이 가속기에는 곱셈기가 하나뿐이라 바인딩할 곳이 없습니다.</translation>
</message>
<message>
<source>This accelerator has several levels to stage in.</source>
<translation>이 가속기에는 스테이징할 계층이 여럿 있습니다.</translation>
</message>
<message>
<source>This access runs past the highest 64-bit address.</source>
<translation>이 접근은 가장 높은 64비트 주소를 넘어갑니다.</translation>
</message>
<message>
<source>This animation cannot step by %1.</source>
<translation>이 애니메이션은 %1 단위로 이동할 수 없습니다.</translation>
</message>
<message>
<source>This array is named twice.</source>
<translation>이 배열을 두 번 지정했습니다.</translation>
</message>
<message>
<source>This assertion fails.</source>
<translation>이 단언(assertion)은 실패합니다.</translation>
</message>
<message>
<source>This call does not tell the template's parameter %1.</source>
<translation>이 호출로는 템플릿 매개변수 %1을 알 수 없습니다.</translation>
</message>
<message>
<source>This call of %1 never ends.</source>
<translation>%1 호출이 끝나지 않았습니다.</translation>
</message>
<message>
<source>This can overflow an %1, which C leaves undefined. It is computed as a %2 here.</source>
<translation>여기서 %1 오버플로가 일어날 수 있으며, C에서는 정의되지 않은 동작입니다. 여기서는 %2으로 계산합니다.</translation>
</message>
<message>
<source>This can overflow an %1, which C leaves undefined. It wraps around here.</source>
<translation>여기서 %1 오버플로가 일어날 수 있으며, C에서는 정의되지 않은 동작입니다. 여기서는 넘친 비트를 버립니다.</translation>
</message>
<message>
<source>This cannot be proved safe: %1 and %2 may touch the same element of %3, since a subscript or a condition depends on data or is not affine.</source>
<translation>안전함을 증명할 수 없습니다. 첨자나 조건이 데이터에 의존하거나 아핀 식이 아니어서, %1과 %2이 %3의 같은 원소에 접근할 수 있습니다.</translation>
</message>
<message>
<source>This cannot be proved safe: the code that the step would rearrange has %1.</source>
<translation>안전하다고 증명할 수 없습니다. 이 단계가 재배치할 코드에 %1이 있습니다.</translation>
</message>
<message>
<source>This cannot be proved safe: the question is too hard for the prover.</source>
<translation>안전함을 증명할 수 없습니다. 증명기가 풀기에는 너무 어렵습니다.</translation>
</message>
<message>
<source>This comment never ends.</source>
<translation>이 주석이 닫히지 않았습니다.</translation>
</message>
<message>
<source>This computer</source>
<translation>이 컴퓨터</translation>
</message>
<message>
<source>This computer cannot run it</source>
<translation>이 컴퓨터에서는 실행할 수 없습니다</translation>
</message>
<message>
<source>This computer does not report its caches, so %1 assumes those of %2.</source>
<translation>이 컴퓨터는 캐시 정보를 알려 주지 않으므로, %1은 %2의 캐시를 가정합니다.</translation>
</message>
<message>
<source>This computer does not report the associativity of every cache, so %1 assumes %2 ways.</source>
<translation>이 컴퓨터는 일부 캐시의 연관도(associativity)를 알려 주지 않으므로, %1은 %2웨이로 가정합니다.</translation>
</message>
<message>
<source>This computer has no NVIDIA card with a working driver.</source>
<translation>이 컴퓨터에는 드라이버가 동작하는 NVIDIA 카드가 없습니다.</translation>
</message>
<message>
<source>This computer's NVIDIA driver is older than CUDA 11.</source>
<translation>이 컴퓨터의 NVIDIA 드라이버는 CUDA 11보다 오래되었습니다.</translation>
</message>
<message>
<source>This divides an integer by zero.</source>
<translation>여기서 정수를 0으로 나눕니다.</translation>
</message>
<message>
<source>This divides by zero.</source>
<translation>0으로 나누고 있습니다.</translation>
</message>
<message>
<source>This does not compile: %1.</source>
<translation>컴파일되지 않습니다: %1.</translation>
</message>
<message>
<source>This does not pick one number of %1.</source>
<translation>%1의 값 하나를 가리키지 않습니다.</translation>
</message>
<message>
<source>This file defines no function %1.</source>
<translation>이 파일에는 함수 %1의 정의가 없습니다.</translation>
</message>
<message>
<source>This file has format %1, and this Tilescope reads only format %2.</source>
<translation>이 파일은 형식 %1인데, 이 Tilescope는 형식 %2만 읽습니다.</translation>
</message>
<message>
<source>This file has no %1 function for %2.</source>
<translation>이 파일에는 %2에 해당하는 %1 함수가 없습니다.</translation>
</message>
<message>
<source>This has the type %1, but a %2 is needed here.</source>
<translation>타입이 %1인데, 여기에는 %2이 필요합니다.</translation>
</message>
<message>
<source>This has too many divisions, minima and maxima.</source>
<translation>나눗셈, 최솟값, 최댓값이 너무 많습니다.</translation>
</message>
<message>
<source>This heading does not fit here.</source>
<translation>이 제목은 여기에 올 수 없습니다.</translation>
</message>
<message>
<source>This is a %1 file. %2</source>
<translation>이 파일은 %1 파일입니다. %2</translation>
</message>
<message>
<source>This is a document or a script. %1</source>
<translation>이 파일은 문서 또는 스크립트입니다. %1</translation>
</message>
<message>
<source>This is a guess, and its arrays grow to fit the accesses. To check the kernel for your own sizes, declare its arrays after it, and launch it there.</source>
<translation>이 런치는 추측이며, 배열은 접근 범위에 맞춰 커집니다. 원하는 크기로 커널을 검사하려면 커널 뒤에 배열을 선언하고 그곳에서 런치하세요.</translation>
</message>
<message>
<source>This is a link to a file outside the lesson.</source>
<translation>이 파일은 수업 폴더 밖의 파일을 가리키는 링크입니다.</translation>
</message>
<message>
<source>This is a recursive call, which the GPU model cannot follow.</source>
<translation>재귀 호출이므로 GPU 모델이 따라갈 수 없습니다.</translation>
</message>
<message>
<source>This is an archive. %1</source>
<translation>이 파일은 압축 파일입니다. %1</translation>
</message>
<message>
<source>This is an endless loop: nothing in it changes what decides whether it ends.</source>
<translation>무한 루프입니다. 종료 여부를 결정하는 값을 루프 안에서 전혀 바꾸지 않습니다.</translation>
</message>
<message>
<source>This is assembly or compiled code. %1</source>
<translation>이 파일은 어셈블리 또는 컴파일된 코드입니다. %1</translation>
</message>
<message>
<source>This is nested more than %1 deep.</source>
<translation>%1겹보다 깊게 중첩되어 있습니다.</translation>
</message>
<message>
<source>This is no table of layers.</source>
<translation>레이어 표가 아닙니다.</translation>
</message>
<message>
<source>This is not a file of answers.</source>
<translation>답안 파일이 아닙니다.</translation>
</message>
<message>
<source>This is not a number.</source>
<translation>숫자가 아닙니다.</translation>
</message>
<message>
<source>This is not a struct, so it has no field %1.</source>
<translation>구조체가 아니므로 %1 필드가 없습니다.</translation>
</message>
<message>
<source>This is not a whole number of elements of the type %1.</source>
<translation>이 크기는 %1 타입 원소 크기의 정수배가 아닙니다.</translation>
</message>
<message>
<source>This is not an array.</source>
<translation>배열이 아닙니다.</translation>
</message>
<message>
<source>This is not valid YAML: %1.</source>
<translation>올바른 YAML이 아닙니다: %1.</translation>
</message>
<message>
<source>This is one value more than the array holds.</source>
<translation>배열에 들어가는 것보다 값이 하나 더 많습니다.</translation>
</message>
<message>
<source>This is the first use of its line in this cache.</source>
<translation>이 캐시에서 이 라인을 처음 씁니다.</translation>
</message>
<message>
<source>This is the first use of its line.</source>
<translation>이 라인을 처음 씁니다.</translation>
</message>
<message>
<source>This is the last version that made sense.</source>
<translation>마지막으로 오류가 없었던 상태입니다.</translation>
</message>
<message>
<source>This is the textbook's tiled kernel, with the two barriers that it needs.</source>
<translation>교과서의 타일링 커널이며, 필요한 배리어 두 개가 있습니다.</translation>
</message>
<message>
<source>This kernel has a fault. %1.</source>
<translation>이 커널에는 결함이 있습니다: %1.</translation>
</message>
<message>
<source>This kernel uses instructions that need a GPU of compute capability %1 or higher, and %2 has %3.</source>
<translation>이 커널은 컴퓨트 성능(compute capability)이 %1 이상인 GPU의 명령어를 쓰는데, %2는 %3입니다.</translation>
</message>
<message>
<source>This launches %1 blocks or threads, and CUDA needs at least one.</source>
<translation>블록이나 스레드를 %1개 런치하는데, CUDA에는 적어도 하나가 필요합니다.</translation>
</message>
<message>
<source>This layer has no %1.</source>
<translation>이 레이어에는 %1이 없습니다.</translation>
</message>
<message>
<source>This lies outside %1.</source>
<translation>%1의 범위를 벗어납니다.</translation>
</message>
<message>
<source>This line is a Markdown fence.</source>
<translation>이 줄은 Markdown의 코드 블록 표시입니다.</translation>
</message>
<message>
<source>This line is not %1 text.</source>
<translation>이 줄은 %1 텍스트가 아닙니다.</translation>
</message>
<message>
<source>This list cannot be converted because of the field %1.</source>
<translation>필드 %1 때문에 이 초기화 목록은 변환할 수 없습니다.</translation>
</message>
<message>
<source>This loop does not end here: its iterations no longer change anything.</source>
<translation>이 루프는 여기서 끝나지 않습니다. 반복해도 더 이상 아무것도 바뀌지 않습니다.</translation>
</message>
<message>
<source>This loop has not ended after %1 iterations, so it is taken to be endless.</source>
<translation>이 루프는 %1번 반복한 뒤에도 끝나지 않아 무한 루프로 간주합니다.</translation>
</message>
<message>
<source>This machine has no axis %1.</source>
<translation>이 머신에는 %1 축이 없습니다.</translation>
</message>
<message>
<source>This machine has no cache to watch.</source>
<translation>이 머신에는 관찰할 캐시가 없습니다.</translation>
</message>
<message>
<source>This machine has one core, so its model runs the iterations in order. To see several cores, choose one such as %1.</source>
<translation>이 머신은 코어가 하나여서 모델이 반복을 차례로 실행합니다. 여러 코어를 보려면 %1 같은 머신을 고르세요.</translation>
</message>
<message>
<source>This machine uses no energy</source>
<translation>이 머신은 에너지를 쓰지 않습니다</translation>
</message>
<message>
<source>This machine's PEs have no storage, so nothing can stay in them.</source>
<translation>이 머신의 PE에는 저장 공간이 없어 아무것도 머물 수 없습니다.</translation>
</message>
<message>
<source>This must be 0.</source>
<translation>이 값은 0이어야 합니다.</translation>
</message>
<message>
<source>This must be a constant integer.</source>
<translation>정수 상수여야 합니다.</translation>
</message>
<message>
<source>This number is too large.</source>
<translation>수가 너무 큽니다.</translation>
</message>
<message>
<source>This page draws loops that count between known bounds.</source>
<translation>이 페이지는 범위가 미리 정해진 루프를 그립니다.</translation>
</message>
<message>
<source>This picture is not valid SVG.</source>
<translation>이 그림은 올바른 SVG가 아닙니다.</translation>
</message>
<message>
<source>This pointer is null, or has not been set.</source>
<translation>이 포인터는 널이거나 아직 값이 없습니다.</translation>
</message>
<message>
<source>This probe has not run yet</source>
<translation>이 프로브는 아직 실행하지 않았습니다</translation>
</message>
<message>
<source>This probe runs on at most %1 ranks.</source>
<translation>이 프로브는 랭크 %1개까지만 씁니다.</translation>
</message>
<message>
<source>This processor has several kinds of core. %1 describes the fastest kind, and %2 the next. Runs use the fastest kind, unless they are given more threads than its %3.</source>
<translation>이 프로세서에는 여러 종류의 코어가 있습니다. %1은 가장 빠른 종류를, %2는 그다음 종류를 나타냅니다. 스레드를 %3개보다 많이 지정하지 않으면 가장 빠른 종류의 코어에서 실행합니다.</translation>
</message>
<message>
<source>This program launches no kernel.</source>
<translation>이 프로그램은 커널을 런치하지 않습니다.</translation>
</message>
<message>
<source>This program touches no array, so there is nothing to watch.</source>
<translation>이 프로그램은 배열에 접근하지 않아 관찰할 것이 없습니다.</translation>
</message>
<message>
<source>This run has %1 statements, and the limit for emulating is %2.</source>
<translation>이 실행의 문장은 %1개인데, 에뮬레이션의 한도는 %2개입니다.</translation>
</message>
<message>
<source>This run is too long to emulate: its threads would run over %1 statements.</source>
<translation>실행이 너무 길어 에뮬레이션할 수 없습니다. 스레드들이 문장을 %1개 넘게 실행하게 됩니다.</translation>
</message>
<message>
<source>This run makes more than %1 accesses, too many to simulate exactly.</source>
<translation>이 실행은 접근이 %1번을 넘어 정확히 시뮬레이션할 수 없습니다.</translation>
</message>
<message>
<source>This seed from the clock is left out, so that every run draws the same numbers.</source>
<translation>실행할 때마다 같은 난수가 나오도록, 시계에서 가져오는 이 시드는 생략합니다.</translation>
</message>
<message>
<source>This seems to be an endless loop: it was stopped at the limit of %1 iterations.</source>
<translation>무한 루프로 보입니다. 반복 한도인 %1회에서 중단했습니다.</translation>
</message>
<message>
<source>This shifts a value of type %1 by %2 bits, which C leaves undefined.</source>
<translation>%1 타입의 값을 %2비트 시프트합니다. C에서는 정의되지 않은 동작입니다.</translation>
</message>
<message>
<source>This statement has no weights to keep in the PEs.</source>
<translation>이 문장에는 PE에 보관할 가중치가 없습니다.</translation>
</message>
<message>
<source>This statement stores nothing.</source>
<translation>이 문장은 아무것도 저장하지 않습니다.</translation>
</message>
<message>
<source>This step is for a CPU or a GPU: an accelerator moves its tiles and adds up its sums by itself.</source>
<translation>CPU나 GPU를 위한 단계입니다. 가속기는 스스로 타일을 옮기고 부분합을 더합니다.</translation>
</message>
<message>
<source>This step is forced. %1</source>
<translation>강제한 단계입니다. %1</translation>
</message>
<message>
<source>This step is skipped. %1</source>
<translation>이 단계는 건너뜁니다. %1</translation>
</message>
<message>
<source>This step requests **%1** of global memory, in %2 sectors.</source>
<translation>이번 구간은 전역 메모리 **%1**, 섹터 %2개를 요청합니다.</translation>
</message>
<message>
<source>This step requests about **%1** of global memory.</source>
<translation>이번 구간은 전역 메모리 약 **%1**를 요청합니다.</translation>
</message>
<message>
<source>This step shows no %1.</source>
<translation>이 단계는 %1을 표시하지 않습니다.</translation>
</message>
<message>
<source>This sweep has %1 points, and the limit is %2.</source>
<translation>이 스윕의 점은 %1개인데, 한도는 %2개입니다.</translation>
</message>
<message>
<source>This system offers no hardware miss counters to compare with. Virtual machines often hide them.</source>
<translation>이 시스템에는 비교할 하드웨어 미스 카운터가 없습니다. 가상 머신에서는 흔히 가려져 있습니다.</translation>
</message>
<message>
<source>This takes a few seconds, and only the first time.</source>
<translation>처음 한 번만 몇 초 걸립니다.</translation>
</message>
<message>
<source>This takes the bytes of %1 for a %2, which is not supported.</source>
<translation>%1의 바이트를 %2로 해석하는 것은 지원하지 않습니다.</translation>
</message>
<message>
<source>This test does not stop loop %1.</source>
<translation>이 조건으로는 루프 %1이 멈추지 않습니다.</translation>
</message>
<message>
<source>This test is an assignment.</source>
<translation>이 조건식은 대입입니다.</translation>
</message>
<message>
<source>This thread **owns %1 elements** of %2.</source>
<translation>이 스레드는 %2의 **원소 %1개**를 맡습니다.</translation>
</message>
<message>
<source>This thread **owns nothing**: it writes no result.</source>
<translation>이 스레드는 **맡은 원소가 없습니다**. 결과를 쓰지 않습니다.</translation>
</message>
<message>
<source>This thread **owns one element**, %1.</source>
<translation>이 스레드는 **원소 하나**(%1)를 맡습니다.</translation>
</message>
<message>
<source>This thread **updates %1 atomically**, and other threads may too.</source>
<translation>이 스레드는 **%1을(를) 원자적으로 갱신**하며, 다른 스레드도 같은 원소를 갱신할 수 있습니다.</translation>
</message>
<message>
<source>This variant has not run yet</source>
<translation>이 변형은 아직 실행하지 않았습니다</translation>
</message>
<message>
<source>This version is already kept, as %1.</source>
<translation>이 버전은 이미 보관되어 있습니다: %1.</translation>
</message>
<message>
<source>This very nest becomes C or CUDA, at the real size.</source>
<translation>바로 이 루프가 실제 크기의 C나 CUDA 코드가 됩니다.</translation>
</message>
<message>
<source>This view cannot be written as %1.</source>
<translation>이 보기는 %1으로 저장할 수 없습니다.</translation>
</message>
<message>
<source>This view shows no numbers yet.</source>
<translation>이 보기에는 아직 수치가 없습니다.</translation>
</message>
<message>
<source>This work was not saved when Tilescope last stopped.</source>
<translation>Tilescope가 지난번에 멈췄을 때 저장되지 않은 작업입니다.</translation>
</message>
<message>
<source>Those are masked off until the last lane has left the loop.</source>
<translation>이 레인들은 마지막 레인이 루프를 벗어날 때까지 비활성 상태로 기다립니다.</translation>
</message>
<message>
<source>Thread</source>
<translation>스레드</translation>
</message>
<message>
<source>Threads</source>
<translation>스레드</translation>
</message>
<message>
<source>Threads a block</source>
<translation>블록당 스레드</translation>
</message>
<message>
<source>Threads add to one counter: unguarded, under a lock, with an atomic instruction, and each in a count of its own.</source>
<translation>스레드들이 카운터 하나에 더합니다. 보호 없이, 락을 걸고, 원자적 명령어로, 그리고 각자 따로 세어서 해 봅니다.</translation>
</message>
<message>
<source>Threads and ranks</source>
<translation>스레드와 랭크</translation>
</message>
<message>
<source>Threads for parallel loops; 0, the default, is one for each core.</source>
<translation>병렬 루프의 스레드 수입니다. 기본값 0은 코어마다 하나입니다.</translation>
</message>
<message>
<source>Threads in a block.</source>
<translation>블록의 스레드 수입니다.</translation>
</message>
<message>
<source>Threads that make one request.</source>
<translation>요청 하나를 함께 보내는 스레드 수입니다.</translation>
</message>
<message>
<source>Threads: </source>
<translation>스레드: </translation>
</message>
<message>
<source>Threads: automatic</source>
<translation>스레드: 자동</translation>
</message>
<message>
<source>Tile of %1: %2</source>
<translation>%1 타일: %2</translation>
</message>
<message>
<source>Tile the loops again, by 64 or less.</source>
<translation>루프를 64 이하로 한 번 더 타일링하세요.</translation>
</message>
<message>
<source>Tile the loops first, and name the inner ones.</source>
<translation>먼저 루프를 타일링하고 안쪽 루프들을 지정하세요.</translation>
</message>
<message>
<source>Tile the loops first, and reorder inside a tile.</source>
<translation>먼저 루프를 타일링하고 타일 안에서 순서를 바꾸세요.</translation>
</message>
<message>
<source>Tiles against capacity</source>
<translation>용량 대비 타일</translation>
</message>
<message>
<source>Tiles take %1 of %2's %3 words</source>
<translation>타일이 %2의 %3워드 중 %1워드를 차지합니다</translation>
</message>
<message>
<source>Tilescope cannot make up a value for %1.</source>
<translation>Tilescope는 %1의 값을 만들어 낼 수 없습니다.</translation>
</message>
<message>
<source>Tilescope manual</source>
<translation>Tilescope 설명서</translation>
</message>
<message>
<source>Tilescope puts a barrier wherever the threads of a block must wait for each other. This step removes the barrier with the number that you give. It is refused if that barrier is needed, unless you put %1 before it.</source>
<translation>Tilescope는 블록의 스레드들이 서로 기다려야 하는 곳마다 배리어를 넣습니다. 이 단계는 지정한 번호의 배리어를 없앱니다. 필요한 배리어라면 앞에 %1을 붙이지 않는 한 거부됩니다.</translation>
</message>
<message>
<source>Tilescope reads C, C++ and CUDA files, .tile files and address traces.</source>
<translation>Tilescope는 C, C++, CUDA 파일과 .tile 파일, 주소 트레이스를 읽습니다.</translation>
</message>
<message>
<source>Tilescope teaches loop optimisation. It checks each change to your loops, shows how their data moves, and runs them on your CPU or GPU.</source>
<translation>Tilescope는 루프 최적화를 가르치는 도구입니다. 루프의 변경을 하나씩 검사하고, 데이터의 이동을 보여 주며, CPU나 GPU에서 실행합니다.</translation>
</message>
<message>
<source>Tilescope: edit a loop nest, see it proved, watch its data move and run it for real.</source>
<translation>Tilescope: 중첩 루프를 고치고, 증명을 확인하고, 데이터의 이동을 관찰하고, 실제로 실행합니다.</translation>
</message>
<message>
<source>Tiling</source>
<translation>타일링</translation>
</message>
<message>
<source>Tiling, order and fusion</source>
<translation>타일링, 순서, 융합</translation>
</message>
<message>
<source>Time</source>
<translation>시간</translation>
</message>
<message>
<source>Time each rung of the schedule, beside the library.</source>
<translation>스케줄의 각 계단을 라이브러리와 나란히 측정합니다.</translation>
</message>
<message>
<source>Time ever more threads, beside Amdahl's law.</source>
<translation>스레드를 늘려 가며 측정하고 암달의 법칙과 비교합니다.</translation>
</message>
<message>
<source>Time ran out before the search ended, so another run may differ.</source>
<translation>탐색을 마치기 전에 시간이 다 되어, 다시 실행하면 결과가 다를 수 있습니다.</translation>
</message>
<message>
<source>Time the &amp;library too</source>
<translation>라이브러리 시간도 측정(&amp;L)</translation>
</message>
<message>
<source>Timeline</source>
<translation>타임라인</translation>
</message>
<message>
<source>Times a matrix product and a sum of vectors at many sizes: on one core, and on the GPU with the copies there and back counted.</source>
<translation>행렬 곱셈과 벡터 덧셈의 시간을 여러 크기에서 잽니다. 코어 하나에서, 그리고 오가는 복사를 포함해 GPU에서 잽니다.</translation>
</message>
<message>
<source>Title of the chart</source>
<translation>차트 제목</translation>
</message>
<message>
<source>Title:</source>
<translation>제목:</translation>
</message>
<message>
<source>To choose, mark the loops with %1, or give %2.</source>
<translation>직접 고르려면 루프를 %1으로 표시하거나 %2을 지정하세요.</translation>
</message>
<message>
<source>To compare, write %1.</source>
<translation>비교하려면 %1을 쓰세요.</translation>
</message>
<message>
<source>To drag these loops, open the Running tab.</source>
<translation>이 루프들을 끌려면 실행 중 탭을 여세요.</translation>
</message>
<message>
<source>To exchange rows, keep an array of row numbers, and write %1.</source>
<translation>행을 맞바꾸려면 행 번호의 배열을 두고 %1처럼 쓰세요.</translation>
</message>
<message>
<source>To give each iteration its own array, declare it in the loop.</source>
<translation>반복마다 배열을 따로 두려면 루프 안에서 선언하세요.</translation>
</message>
<message>
<source>To keep a tile of an input, use %1.</source>
<translation>입력의 타일을 보관하려면 %1을 쓰세요.</translation>
</message>
<message>
<source>To make room, the dirty line of %1 is written back.</source>
<translation>자리를 만들려고 %1의 더티 라인을 되씁니다.</translation>
</message>
<message>
<source>To reach the peak, a kernel needs %1 operations per byte from %2</source>
<translation>최대 성능을 내려면 %2의 바이트당 연산이 %1번 필요합니다</translation>
</message>
<message>
<source>To repeat statements, write a %1 loop.</source>
<translation>문장을 반복하려면 %1 루프를 쓰세요.</translation>
</message>
<message>
<source>To see the library's speed beside yours, install %1.</source>
<translation>라이브러리의 속도와 비교하려면 %1을 설치하세요.</translation>
</message>
<message>
<source>To see the library's speed on a GPU, install a CUDA toolkit that suits the GPU and its driver.</source>
<translation>GPU에서 라이브러리의 속도를 보려면 GPU와 드라이버에 맞는 CUDA 툴킷을 설치하세요.</translation>
</message>
<message>
<source>To set the machine's key, write %1.</source>
<translation>머신의 키를 설정하려면 %1처럼 쓰세요.</translation>
</message>
<message>
<source>To use another computer, type a command such as %1 or %2. It must log in without asking, and find %3 there. A change forgets the speeds measured so far.</source>
<translation>다른 컴퓨터를 쓰려면 %1이나 %2 같은 명령을 입력하세요. 묻는 것 없이 로그인되어야 하고, 그곳에 %3이 있어야 합니다. 바꾸면 지금까지 측정한 속도는 지워집니다.</translation>
</message>
<message>
<source>Today's GPUs do not wait for such threads, but it is safer to keep them and to guard only their work.</source>
<translation>최근 GPU는 이런 스레드를 기다리지 않지만, 스레드를 남겨 두고 작업만 조건으로 보호하는 편이 더 안전합니다.</translation>
</message>
<message>
<source>Total %1</source>
<translation>합계 %1</translation>
</message>
<message>
<source>Totals</source>
<translation>합계</translation>
</message>
<message>
<source>Traffic by dataflow</source>
<translation>데이터플로별 트래픽</translation>
</message>
<message>
<source>Traffic by level and array</source>
<translation>계층과 배열별 트래픽</translation>
</message>
<message>
<source>Traffic by problem size</source>
<translation>문제 크기별 트래픽</translation>
</message>
<message>
<source>Traffic by tuning parameter</source>
<translation>튜닝 매개변수별 트래픽</translation>
</message>
<message>
<source>Traffic does not fall</source>
<translation>트래픽이 줄지 않습니다</translation>
</message>
<message>
<source>Traffic falls %1</source>
<translation>트래픽이 %1 줄어듭니다</translation>
</message>
<message>
<source>Transfers are listed for at most %1 multiply-adds, and this run has %2.</source>
<translation>전송은 곱셈-덧셈 %1번까지만 나열하는데, 이 실행은 %2번입니다.</translation>
</message>
<message>
<source>Tree PLRU needs a number of ways that is a power of two, and %1 has %2.</source>
<translation>트리 PLRU는 웨이 수가 2의 거듭제곱이어야 하는데, %1의 웨이는 %2개입니다.</translation>
</message>
<message>
<source>Tries</source>
<translation>시도 횟수</translation>
</message>
<message>
<source>True sharing: core %1 wrote this element.</source>
<translation>참 공유: 코어 %1이 이 원소에 썼습니다.</translation>
</message>
<message>
<source>Try %1 or %2 ways.</source>
<translation>웨이를 %1개나 %2개로 해 보세요.</translation>
</message>
<message>
<source>Try %1 or %2.</source>
<translation>%1이나 %2을 써 보세요.</translation>
</message>
<message>
<source>Try %1.</source>
<translation>%1을 써 보세요.</translation>
</message>
<message>
<source>Try a size of %1.</source>
<translation>크기를 %1으로 해 보세요.</translation>
</message>
<message>
<source>Try it and see</source>
<translation>확인해 보기</translation>
</message>
<message>
<source>Try smaller blocks or tiles.</source>
<translation>블록이나 타일을 줄여 보세요.</translation>
</message>
<message>
<source>Try smaller sizes, or raise the limit with %1.</source>
<translation>크기를 줄이거나 %1으로 제한을 늘리세요.</translation>
</message>
<message>
<source>Try smaller sizes, with %1.</source>
<translation>%1으로 크기를 줄여 보세요.</translation>
</message>
<message>
<source>Try smaller sizes.</source>
<translation>크기를 줄여 보세요.</translation>
</message>
<message>
<source>Tune</source>
<translation>튜닝</translation>
</message>
<message>
<source>Tuned schedule</source>
<translation>튜닝한 스케줄</translation>
</message>
<message>
<source>Turns cycles into time.</source>
<translation>사이클을 시간으로 환산합니다.</translation>
</message>
<message>
<source>Two PEs</source>
<translation>두 PE</translation>
</message>
<message>
<source>Two blocks</source>
<translation>두 블록</translation>
</message>
<message>
<source>Two blocks race. %1 %2 Blocks run in any order, so either can come first.</source>
<translation>두 블록 사이에 경쟁 상태가 있습니다. %1 %2 블록의 실행 순서는 정해져 있지 않으므로 어느 쪽이든 먼저 실행될 수 있습니다.</translation>
</message>
<message>
<source>Two cores write different elements of one cache line, and keep taking it from each other.</source>
<translation>두 코어가 한 캐시 라인의 서로 다른 원소에 쓰면서 라인을 계속 빼앗습니다.</translation>
</message>
<message>
<source>Two kernels are cut into %1 turns, typically of %2</source>
<translation>두 커널이 %1번의 차례로 나뉘며, 한 차례는 보통 %2입니다</translation>
</message>
<message>
<source>Two levels are named %1.</source>
<translation>이름이 %1인 계층이 둘 있습니다.</translation>
</message>
<message>
<source>Two loops that follow each other become one loop with both bodies. A value that the first body writes can then be read by the second while it is still in the cache. %1 means the loop %2 around the second statement.</source>
<translation>연달아 있는 두 루프가 두 본문을 모두 가진 한 루프가 됩니다. 그러면 첫 본문이 쓴 값을 캐시에 있는 동안 둘째 본문이 읽을 수 있습니다. %1은 둘째 문장을 감싼 루프 %2를 뜻합니다.</translation>
</message>
<message>
<source>Two processes each launch one long kernel. The card stops one in mid-flight to give the other a turn, and each kernel notes the jumps in its clock.</source>
<translation>두 프로세스가 각각 긴 커널 하나를 런치합니다. 카드는 한쪽을 도중에 멈추고 다른 쪽에 차례를 주며, 각 커널은 자기 시계가 건너뛴 때를 기록합니다.</translation>
</message>
<message>
<source>Two threads</source>
<translation>두 스레드</translation>
</message>
<message>
<source>Two threads race. %1 %2 No barrier lies between, so either can come first.</source>
<translation>두 스레드 사이에 경쟁 상태가 있습니다. %1 %2 사이에 배리어가 없으므로 어느 쪽이든 먼저 실행될 수 있습니다.</translation>
</message>
<message>
<source>Two vector lanes</source>
<translation>두 벡터 레인</translation>
</message>
<message>
<source>Two versions are called %1.</source>
<translation>이름이 %1인 버전이 둘입니다.</translation>
</message>
<message>
<source>Two warps</source>
<translation>두 워프</translation>
</message>
<message>
<source>Type a name</source>
<translation>이름을 입력하세요</translation>
</message>
<message>
<source>Type a number</source>
<translation>숫자를 입력하세요</translation>
</message>
<message>
<source>Type a step here, such as: reorder j i</source>
<translation>여기에 단계를 입력하세요. 예: reorder j i</translation>
</message>
<message>
<source>Type an element and press Enter. In the list, Ctrl and an arrow key choose a neighbouring element.</source>
<translation>원소를 입력하고 Enter를 누르세요. 목록에서 Ctrl과 화살표 키를 누르면 이웃 원소를 고릅니다.</translation>
</message>
<message>
<source>Types</source>
<translation>자료형</translation>
</message>
<message>
<source>Types are compared on arrays of numbers, and the program has structs.</source>
<translation>자료형은 숫자 배열에서 비교하는데, 이 프로그램에는 구조체가 있습니다.</translation>
</message>
<message>
<source>Undefined shuffle</source>
<translation>정의되지 않은 셔플</translation>
</message>
<message>
<source>Undo brings your edits back</source>
<translation>실행 취소하면 편집한 내용이 돌아옵니다</translation>
</message>
<message>
<source>Unicast sends each copy its own words. Multicast lets any copies share a read. Broadcast reaches all copies on the axis alike.</source>
<translation>유니캐스트는 복제본마다 워드를 따로 보냅니다. 멀티캐스트는 임의의 복제본들이 읽기 한 번을 공유합니다. 브로드캐스트는 축 위의 모든 복제본에 똑같이 보냅니다.</translation>
</message>
<message>
<source>Uninitialized read</source>
<translation>초기화되지 않은 값 읽기</translation>
</message>
<message>
<source>Unless each core has its own: how many groups of cores have one each.</source>
<translation>코어마다 하나씩 있지 않을 때, 이 캐시를 하나씩 갖는 코어 그룹의 수입니다.</translation>
</message>
<message>
<source>Unpack it, and open the file that holds the kernel.</source>
<translation>압축을 풀고 커널이 들어 있는 파일을 여세요.</translation>
</message>
<message>
<source>Unpin</source>
<translation>고정 해제</translation>
</message>
<message>
<source>Unroll by a small factor, like %1.</source>
<translation>%1처럼 작은 배수로 펼치세요.</translation>
</message>
<message>
<source>Unroll less.</source>
<translation>덜 펼치세요.</translation>
</message>
<message>
<source>Unrolling loop %1 would make over 65,536 statements.</source>
<translation>루프 %1을 펼치면 문장이 65,536개를 넘습니다.</translation>
</message>
<message>
<source>Unrolling would make %1 statements, and the limit is %2.</source>
<translation>펼치면 문장이 %1개가 되는데, 한도는 %2개입니다.</translation>
</message>
<message>
<source>Unrolls an outer loop, and joins the copies of the loops in it.</source>
<translation>바깥 루프를 펼치고 그 안에 생긴 루프 복사본들을 합칩니다.</translation>
</message>
<message>
<source>Unsaved changes</source>
<translation>저장하지 않은 변경 내용</translation>
</message>
<message>
<source>Unsaved work would not outlive a crash, so save it often.</source>
<translation>프로그램이 갑자기 멈추면 저장하지 않은 작업이 사라지므로 자주 저장하세요.</translation>
</message>
<message>
<source>Until then, the experiment cannot be changed.</source>
<translation>그 전에는 실험을 바꿀 수 없습니다.</translation>
</message>
<message>
<source>Untiled</source>
<translation>타일링 전</translation>
</message>
<message>
<source>Untitled</source>
<translation>제목 없음</translation>
</message>
<message>
<source>Unverified</source>
<translation>검증되지 않음</translation>
</message>
<message>
<source>Unverified, at %1</source>
<translation>검증 안 됨, %1</translation>
</message>
<message>
<source>Unverified, in %1</source>
<translation>검증 안 됨, %1 걸림</translation>
</message>
<message>
<source>Unverified, in the emulator</source>
<translation>에뮬레이터에서 검증하지 못함</translation>
</message>
<message>
<source>Unverified: %1</source>
<translation>검증 안 됨: %1</translation>
</message>
<message>
<source>Update atomically</source>
<translation>원자적으로 갱신</translation>
</message>
<message>
<source>Update the driver.</source>
<translation>드라이버를 업데이트하세요.</translation>
</message>
<message>
<source>Uploads an array, computes on it and downloads it. With a stream for each piece, one piece is copied while another is computed.</source>
<translation>배열을 올리고, 계산하고, 내려받습니다. 조각마다 스트림을 두면 한 조각을 계산하는 동안 다른 조각을 복사합니다.</translation>
</message>
<message>
<source>Use</source>
<translation>사용</translation>
</message>
<message>
<source>Use %1 and %2, and describe the rest in the machine.</source>
<translation>%1과 %2을 쓰고, 나머지는 머신에 기술하세요.</translation>
</message>
<message>
<source>Use %1 instead</source>
<translation>대신 %1 사용</translation>
</message>
<message>
<source>Use %1 instead.</source>
<translation>대신 %1을 쓰세요.</translation>
</message>
<message>
<source>Use %1 or %2 for anything else.</source>
<translation>그 밖의 경우에는 %1이나 %2을 쓰세요.</translation>
</message>
<message>
<source>Use %1 or %2.</source>
<translation>%1이나 %2을 쓰세요.</translation>
</message>
<message>
<source>Use %1 to keep it.</source>
<translation>소수 부분을 유지하려면 %1을 쓰세요.</translation>
</message>
<message>
<source>Use %1, or make the sizes smaller.</source>
<translation>%1을 쓰거나 크기를 줄이세요.</translation>
</message>
<message>
<source>Use %1, or remove it: every array starts with random values.</source>
<translation>%1을 쓰거나 이 호출을 지우세요. 모든 배열은 무작위 값으로 시작합니다.</translation>
</message>
<message>
<source>Use a %1 or separate variables, if each field is read only as it was written.</source>
<translation>각 필드를 쓴 그대로만 읽는다면 %1이나 별도의 변수를 쓰세요.</translation>
</message>
<message>
<source>Use a C name such as %1, and no commas inside a number.</source>
<translation>%1 같은 C 식별자를 쓰고, 숫자 안에는 쉼표를 넣지 마세요.</translation>
</message>
<message>
<source>Use letters, digits and underscores, and no word of C.</source>
<translation>영문자, 숫자, 밑줄을 쓰고 C의 예약어는 피하세요.</translation>
</message>
<message>
<source>Use letters, digits and underscores, and not the word %1.</source>
<translation>영문자, 숫자, 밑줄을 쓰되 단어 %1은 피하세요.</translation>
</message>
<message>
<source>Use my title for these numbers</source>
<translation>이 수치에 내 제목 사용</translation>
</message>
<message>
<source>Use numbers such as %1 and %2, and pointers, arrays, vectors and structs of them.</source>
<translation>%1, %2 같은 수 타입과 그 포인터, 배열, 벡터, 구조체를 사용하세요.</translation>
</message>
<message>
<source>Use of fetched lines</source>
<translation>가져온 라인의 활용도</translation>
</message>
<message>
<source>Use one word of letters, digits and underscores.</source>
<translation>영문자, 숫자, 밑줄로 된 한 단어를 쓰세요.</translation>
</message>
<message>
<source>Use plain numbers, and structs of them.</source>
<translation>일반적인 수와, 그런 수로 이루어진 구조체를 쓰세요.</translation>
</message>
<message>
<source>Use smaller blocks.</source>
<translation>블록을 줄이세요.</translation>
</message>
<message>
<source>Use smaller numbers.</source>
<translation>더 작은 수를 쓰세요.</translation>
</message>
<message>
<source>Use smaller sizes, or let Tilescope choose the inputs with %1.</source>
<translation>더 작은 크기를 사용하거나, %1을 써서 Tilescope가 입력을 정하게 하세요.</translation>
</message>
<message>
<source>Use smaller sizes, or run it for real.</source>
<translation>크기를 줄이거나 실제로 실행하세요.</translation>
</message>
<message>
<source>Use smaller sizes.</source>
<translation>크기를 줄이세요.</translation>
</message>
<message>
<source>Use smaller tiles.</source>
<translation>타일을 줄이세요.</translation>
</message>
<message>
<source>Use the sizes and the machine of the real scale.</source>
<translation>실제 규모의 크기와 머신을 사용합니다.</translation>
</message>
<message>
<source>Use this schedule</source>
<translation>이 스케줄 사용</translation>
</message>
<message>
<source>Values of the loops</source>
<translation>루프 변수의 값</translation>
</message>
<message>
<source>Vary</source>
<translation>바꿀 값</translation>
</message>
<message>
<source>Vector, bytes</source>
<translation>벡터(바이트)</translation>
</message>
<message>
<source>Version %1</source>
<translation>버전 %1</translation>
</message>
<message>
<source>Versions</source>
<translation>버전</translation>
</message>
<message>
<source>Victim</source>
<translation>교체된 라인</translation>
</message>
<message>
<source>Waiting for data</source>
<translation>데이터 대기</translation>
</message>
<message>
<source>Warp %1</source>
<translation>워프 %1</translation>
</message>
<message>
<source>Warps</source>
<translation>워프</translation>
</message>
<message>
<source>Warps an SM</source>
<translation>SM당 워프</translation>
</message>
<message>
<source>Watch</source>
<translation>관찰</translation>
</message>
<message>
<source>Watch it at a smaller size.</source>
<translation>더 작은 크기로 관찰하세요.</translation>
</message>
<message>
<source>Watch the kernel's warps instead.</source>
<translation>대신 커널의 워프를 관찰하세요.</translation>
</message>
<message>
<source>Watch this code</source>
<translation>이 코드 보기</translation>
</message>
<message>
<source>Wave</source>
<translation>웨이브</translation>
</message>
<message>
<source>Wavefront %1 of %2 holds **one iteration**.</source>
<translation>웨이브프런트 %1 / %2에는 **반복이 하나** 있습니다.</translation>
</message>
<message>
<source>Wavefront %1 of %2: these **%3 iterations may run at once**.</source>
<translation>웨이브프런트 %1 / %2: 이 **반복 %3개는 동시에 실행할 수 있습니다**.</translation>
</message>
<message>
<source>Wavefronts</source>
<translation>웨이브프런트</translation>
</message>
<message>
<source>Way</source>
<translation>웨이</translation>
</message>
<message>
<source>Ways</source>
<translation>웨이</translation>
</message>
<message>
<source>Weight</source>
<translation>가중치</translation>
</message>
<message>
<source>Weight-stationary</source>
<translation>가중치 고정</translation>
</message>
<message>
<source>What %1 reads of %2 does not move steadily along one dimension.</source>
<translation>%1이 읽는 %2의 범위가 한 차원을 따라 일정하게 움직이지 않습니다.</translation>
</message>
<message>
<source>What charts and results call this level.</source>
<translation>차트와 결과에서 이 계층을 부르는 이름입니다.</translation>
</message>
<message>
<source>What comes next depends on what other threads have done.</source>
<translation>다음에 할 일이 다른 스레드가 한 일에 달려 있습니다.</translation>
</message>
<message>
<source>What do more threads buy?</source>
<translation>스레드를 늘리면 무엇을 얻을까요?</translation>
</message>
<message>
<source>What do narrow types gain, and lose?</source>
<translation>좁은 자료형은 무엇을 얻고 무엇을 잃을까요?</translation>
</message>
<message>
<source>What does each step buy?</source>
<translation>각 단계로 무엇을 얻을까요?</translation>
</message>
<message>
<source>What is used again comes back in time for %1</source>
<translation>다시 쓰이는 데이터는 그때까지 %1에 남아 있습니다</translation>
</message>
<message>
<source>What it can hand inwards.</source>
<translation>안쪽으로 넘겨줄 수 있는 양입니다.</translation>
</message>
<message>
<source>What one copy can exchange with the levels inside it.</source>
<translation>복제본 하나가 안쪽 계층과 주고받을 수 있는 양입니다.</translation>
</message>
<message>
<source>What one copy holds.</source>
<translation>복제본 하나의 용량입니다.</translation>
</message>
<message>
<source>What one miss brings in. A power of two.</source>
<translation>미스 한 번에 가져오는 양입니다. 2의 거듭제곱이어야 합니다.</translation>
</message>
<message>
<source>What only prints, times or frees is left out, at line %1.</source>
<translation>출력, 시간 측정, 메모리 해제만 하는 코드는 제외했습니다(%1행).</translation>
</message>
<message>
<source>What the driver adds to each block's.</source>
<translation>드라이버가 블록마다 더하는 양입니다.</translation>
</message>
<message>
<source>What the editor held is kept as %1.</source>
<translation>편집기에 있던 내용은 보관했습니다: %1.</translation>
</message>
<message>
<source>What the machine does to this program</source>
<translation>머신이 이 프로그램에 미치는 영향</translation>
</message>
<message>
<source>What the steps stage and bind call this level.</source>
<translation>stage와 bind 단계에서 이 계층을 부르는 이름입니다.</translation>
</message>
<message>
<source>What this step changes</source>
<translation>이 단계가 바꾸는 것</translation>
</message>
<message>
<source>What to do</source>
<translation>해결 방법</translation>
</message>
<message>
<source>What to open in the window.</source>
<translation>창에서 열 파일입니다.</translation>
</message>
<message>
<source>What to write.</source>
<translation>저장할 보기입니다.</translation>
</message>
<message>
<source>When a GPU's threads fill a buffer, each takes 16 adjacent bytes, such as four floats, with one instruction. The same data then moves in fewer instructions.</source>
<translation>GPU의 스레드들이 버퍼를 채울 때, 각자 명령어 하나로 float 네 개 같은 인접한 16바이트를 옮깁니다. 같은 데이터를 더 적은 명령어로 옮기게 됩니다.</translation>
</message>
<message>
<source>When a warp's threads disagree at a branch, it runs both sides in turn.</source>
<translation>워프의 스레드들이 분기에서 갈리면 양쪽을 차례로 실행합니다.</translation>
</message>
<message>
<source>Where a GIF ends.</source>
<translation>GIF가 끝나는 위치입니다.</translation>
</message>
<message>
<source>Where a GIF starts.</source>
<translation>GIF가 시작하는 위치입니다.</translation>
</message>
<message>
<source>Where kernels run</source>
<translation>커널을 실행할 곳</translation>
</message>
<message>
<source>Where the cycles go</source>
<translation>사이클의 쓰임새</translation>
</message>
<message>
<source>Where the loop can be dropped</source>
<translation>루프를 놓을 수 있는 곳</translation>
</message>
<message>
<source>Where there is a GPU, run %1, and then build again.</source>
<translation>GPU가 있는 곳에서 %1을 실행한 뒤 다시 빌드하세요.</translation>
</message>
<message>
<source>Where to write the recordings.</source>
<translation>기록을 저장할 곳입니다.</translation>
</message>
<message>
<source>Whether a write that misses brings its line in.</source>
<translation>쓰기 미스가 났을 때 라인을 가져올지 정합니다.</translation>
</message>
<message>
<source>Whether the network adds up partial sums along the axis.</source>
<translation>네트워크가 이 축을 따라 부분합을 더할지 정합니다.</translation>
</message>
<message>
<source>Which field of %1 this is must not change as the program runs.</source>
<translation>%1의 어느 필드인지는 실행 중에 바뀌면 안 됩니다.</translation>
</message>
<message>
<source>Which line of a full set is evicted.</source>
<translation>가득 찬 세트에서 어느 라인을 내보낼지 정합니다.</translation>
</message>
<message>
<source>Which of its charts to write; the first by default.</source>
<translation>저장할 차트입니다. 기본값은 첫 번째입니다.</translation>
</message>
<message>
<source>While it waits for memory, there is nothing else to do.</source>
<translation>워프가 메모리를 기다리는 동안 달리 할 일이 없습니다.</translation>
</message>
<message>
<source>While one waits for memory, the scheduler issues from another.</source>
<translation>한 워프가 메모리를 기다리는 동안 스케줄러는 다른 워프의 명령어를 발행합니다.</translation>
</message>
<message>
<source>Why</source>
<translation>이유</translation>
</message>
<message>
<source>Wide instructions</source>
<translation>넓은 명령어</translation>
</message>
<message>
<source>With %1 it may be larger.</source>
<translation>%1을 쓰면 더 크게 지정할 수 있습니다.</translation>
</message>
<message>
<source>With %1 masked off, the warp still takes as long as with all %2.</source>
<translation>%1개가 마스크되어도 워프는 %2개가 모두 일할 때만큼 시간이 걸립니다.</translation>
</message>
<message>
<source>With %1 on %2, %3 PEs each hold a part of one sum of %4, and the network cannot add along that axis.</source>
<translation>%1을 %2에 두면 PE %3개가 %4의 한 합을 나누어 갖는데, 네트워크가 그 축을 따라 더하지 못합니다.</translation>
</message>
<message>
<source>With %1 on %2, %3 PEs want different words of %4 in every step, and that axis can only broadcast.</source>
<translation>%1을 %2에 두면 PE %3개가 매번 %4의 서로 다른 워드를 원하는데, 그 축은 브로드캐스트만 할 수 있습니다.</translation>
</message>
<message>
<source>With %1 rows, %2 would overwrite %3 before %4 reads it.</source>
<translation>%1행만 두면 %4이 %3을 읽기 전에 %2이 덮어쓰게 됩니다.</translation>
</message>
<message>
<source>With %1: %2</source>
<translation>%1일 때: %2</translation>
</message>
<message>
<source>With each field stored separately, the same loop uses every byte that it fetches.</source>
<translation>필드를 따로 저장하면 같은 루프가 읽어 온 바이트를 모두 씁니다.</translation>
</message>
<message>
<source>With priority the urgent kernel waits %1, and without it %2</source>
<translation>급한 커널은 우선순위가 높으면 %1, 아니면 %2 기다립니다</translation>
</message>
<message>
<source>With this tile size the program computes other results.</source>
<translation>이 타일 크기에서는 프로그램이 다른 결과를 계산합니다.</translation>
</message>
<message>
<source>With this tile size the program may leave out some of its work.</source>
<translation>이 타일 크기에서는 프로그램이 작업의 일부를 빠뜨릴 수 있습니다.</translation>
</message>
<message>
<source>Without a GPU, take a real card's recording.</source>
<translation>GPU가 없으면 실제 카드의 기록을 씁니다.</translation>
</message>
<message>
<source>Without a GPU, take the recording of its ceilings too.</source>
<translation>GPU가 없으면 상한도 기록된 값을 씁니다.</translation>
</message>
<message>
<source>Without fences %1 of the messages are stale, and with both %2</source>
<translation>낡은 메시지는 펜스가 없으면 %1, 양쪽에 있으면 %2입니다</translation>
</message>
<message>
<source>Word, bits</source>
<translation>워드(비트)</translation>
</message>
<message>
<source>Words</source>
<translation>워드 수</translation>
</message>
<message>
<source>Words a cycle</source>
<translation>사이클당 워드</translation>
</message>
<message>
<source>Words pass from neighbour to neighbour, so the array takes time to fill and drain.</source>
<translation>워드가 이웃에서 이웃으로 전달되므로 어레이를 채우고 비우는 데 시간이 걸립니다.</translation>
</message>
<message>
<source>Work by line</source>
<translation>줄별 작업량</translation>
</message>
<message>
<source>Working</source>
<translation>연산 중</translation>
</message>
<message>
<source>Working on one small tile at a time reuses data while it is still in the cache.</source>
<translation>작은 타일을 하나씩 처리하면 데이터가 캐시에 있는 동안 재사용됩니다.</translation>
</message>
<message>
<source>Working set of each loop</source>
<translation>루프별 작업 집합</translation>
</message>
<message>
<source>Working sets</source>
<translation>작업 집합</translation>
</message>
<message>
<source>Write %1 on each line below it.</source>
<translation>그 아래 줄마다 %1처럼 쓰세요.</translation>
</message>
<message>
<source>Write %1 or %2 in the schedule, where it is proved.</source>
<translation>스케줄에 %1이나 %2을 쓰면 증명을 거쳐 적용됩니다.</translation>
</message>
<message>
<source>Write %1 or %2.</source>
<translation>%1 또는 %2처럼 쓰세요.</translation>
</message>
<message>
<source>Write %1, %2, %3 or %4.</source>
<translation>%1, %2, %3 또는 %4처럼 쓰세요.</translation>
</message>
<message>
<source>Write %1, and indent the lines below it.</source>
<translation>%1을 쓰고 그 아래 줄들을 들여 쓰세요.</translation>
</message>
<message>
<source>Write %1, without spaces.</source>
<translation>공백 없이 %1처럼 쓰세요.</translation>
</message>
<message>
<source>Write %1.</source>
<translation>%1처럼 쓰세요.</translation>
</message>
<message>
<source>Write %1. %2 names the views.</source>
<translation>%1처럼 쓰세요. 보기 목록은 %2으로 확인합니다.</translation>
</message>
<message>
<source>Write %1. For rows of several lengths, use one vector and an array of offsets.</source>
<translation>%1처럼 작성하세요. 행의 길이가 서로 다르면 벡터 하나와 오프셋 배열을 사용하세요.</translation>
</message>
<message>
<source>Write a chart, a page, an animation, the window or a report to a file.</source>
<translation>차트, 페이지, 애니메이션, 창 또는 보고서를 파일로 저장합니다.</translation>
</message>
<message>
<source>Write a loop in the program first.</source>
<translation>먼저 프로그램에 루프를 작성하세요.</translation>
</message>
<message>
<source>Write a loop nest in C. In a file it goes under %1.</source>
<translation>C로 중첩 루프를 작성하세요. 파일에서는 %1 아래에 씁니다.</translation>
</message>
<message>
<source>Write a number, or define the name under %1 or with %2.</source>
<translation>숫자를 쓰거나, 그 이름을 %1 아래에 또는 %2으로 정의하세요.</translation>
</message>
<message>
<source>Write a size as %1, and a comment after %2.</source>
<translation>크기는 %1처럼 쓰고, 주석은 %2 뒤에 쓰세요.</translation>
</message>
<message>
<source>Write a whole number of bytes, or a size such as %1.</source>
<translation>바이트 수를 정수로 쓰거나 %1 같은 크기를 쓰세요.</translation>
</message>
<message>
<source>Write an accelerator's every transfer as CSV.</source>
<translation>가속기의 모든 전송을 CSV로 저장합니다.</translation>
</message>
<message>
<source>Write an address in hexadecimal, such as %1.</source>
<translation>주소는 %1처럼 16진수로 쓰세요.</translation>
</message>
<message>
<source>Write back</source>
<translation>되쓰기</translation>
</message>
<message>
<source>Write by %1</source>
<translation>%1의 쓰기</translation>
</message>
<message>
<source>Write digits only, as in %1.</source>
<translation>%1처럼 숫자만 쓰세요.</translation>
</message>
<message>
<source>Write it as %1 or %2.</source>
<translation>%1이나 %2처럼 쓰세요.</translation>
</message>
<message>
<source>Write it as %1.</source>
<translation>%1처럼 쓰세요.</translation>
</message>
<message>
<source>Write it as in CUDA, such as %1.</source>
<translation>%1처럼 CUDA 문법으로 작성하세요.</translation>
</message>
<message>
<source>Write it before a refused step, to see what goes wrong. The result may then differ from the program's, and a real run marks the wrong elements.</source>
<translation>거부된 단계 앞에 붙여서 무엇이 잘못되는지 봅니다. 결과가 원래 프로그램과 달라질 수 있으며, 실제 실행에서 틀린 원소를 표시합니다.</translation>
</message>
<message>
<source>Write it in plain digits.</source>
<translation>숫자로만 쓰세요.</translation>
</message>
<message>
<source>Write it like %1, with sides from %2 to %3.</source>
<translation>%1처럼 쓰세요. 각 변은 %2부터 %3까지입니다.</translation>
</message>
<message>
<source>Write it like %1.</source>
<translation>%1처럼 쓰세요.</translation>
</message>
<message>
<source>Write it without a unit, as in %1.</source>
<translation>%1처럼 단위 없이 쓰세요.</translation>
</message>
<message>
<source>Write its kernel in CUDA, and save it as a .cu file.</source>
<translation>커널을 CUDA로 작성하여 .cu 파일로 저장하세요.</translation>
</message>
<message>
<source>Write its loops in C. They need no main function, and no declarations.</source>
<translation>루프를 C로 작성하세요. main 함수와 선언은 없어도 됩니다.</translation>
</message>
<message>
<source>Write numbers as %1 or %2, and products as %3.</source>
<translation>숫자는 %1이나 %2처럼, 곱은 %3처럼 쓰세요.</translation>
</message>
<message>
<source>Write one %1, and then %2 once for each step.</source>
<translation>%1을 한 번 쓰고, 이어서 단계마다 %2을 한 번씩 쓰세요.</translation>
</message>
<message>
<source>Write one step a line, like %1.</source>
<translation>%1처럼 한 줄에 한 단계씩 쓰세요.</translation>
</message>
<message>
<source>Write the experiment with the best schedule.</source>
<translation>가장 좋은 스케줄을 담은 실험을 저장합니다.</translation>
</message>
<message>
<source>Write the kernel in CUDA, as a %1 function.</source>
<translation>커널을 CUDA의 %1 함수로 작성하세요.</translation>
</message>
<message>
<source>Write the loops without tiles or pragmas; it finds those itself.</source>
<translation>타일이나 pragma 없이 루프를 작성하세요. 그것들은 매퍼가 찾습니다.</translation>
</message>
<message>
<source>Write the recursion as a loop.</source>
<translation>재귀를 루프로 바꿔 쓰세요.</translation>
</message>
<message>
<source>Write the repetition as a loop.</source>
<translation>반복되는 부분은 루프로 쓰세요.</translation>
</message>
<message>
<source>Write the result to an array of its own.</source>
<translation>결과를 별도의 배열에 쓰세요.</translation>
</message>
<message>
<source>Write the rows to a file.</source>
<translation>행을 파일에 씁니다.</translation>
</message>
<message>
<source>Write the size as a number or a parameter.</source>
<translation>크기는 숫자나 매개변수로 쓰세요.</translation>
</message>
<message>
<source>Write this line in plain C, with numbers and the names of variables.</source>
<translation>이 줄을 숫자와 변수 이름만 쓰는 보통의 C로 쓰세요.</translation>
</message>
<message>
<source>Write what it does in C.</source>
<translation>같은 동작을 C로 작성하세요.</translation>
</message>
<message>
<source>Write what it does with loops and assignments.</source>
<translation>같은 동작을 루프와 대입문으로 작성하세요.</translation>
</message>
<message>
<source>Write-back</source>
<translation>되쓰기</translation>
</message>
<message>
<source>Write: %1</source>
<translation>쓰기: %1</translation>
</message>
<message>
<source>Writes go</source>
<translation>쓰기 정책</translation>
</message>
<message>
<source>Writing %1 would overwrite the input file %2.</source>
<translation>%1에 쓰면 입력 파일 %2을 덮어쓰게 됩니다.</translation>
</message>
<message>
<source>Writing %1…</source>
<translation>%1 저장 중…</translation>
</message>
<message>
<source>Written back to %1</source>
<translation>%1에 되쓰기</translation>
</message>
<message>
<source>Written to %1</source>
<translation>%1에 씀</translation>
</message>
<message>
<source>Wrong result</source>
<translation>틀린 결과</translation>
</message>
<message>
<source>Wrong result: %1</source>
<translation>틀린 결과: %1</translation>
</message>
<message>
<source>Wrong: %1</source>
<translation>틀림: %1</translation>
</message>
<message>
<source>Wrong: %1 values of %2 differ</source>
<translation>오류: %2의 값 %1개가 다릅니다</translation>
</message>
<message>
<source>Wrong: one value of %1 differs</source>
<translation>오류: %1의 값 하나가 다릅니다</translation>
</message>
<message>
<source>Wrong: the kernel has a fault in line %1</source>
<translation>틀림: 커널의 %1번째 줄에 결함이 있습니다</translation>
</message>
<message>
<source>Wrong: the program fails in line %1</source>
<translation>틀림: 프로그램이 %1번째 줄에서 실패합니다</translation>
</message>
<message>
<source>Wrote %1.</source>
<translation>%1을 저장했습니다.</translation>
</message>
<message>
<source>Yes, in %1</source>
<translation>예, %1에 들어갑니다</translation>
</message>
<message>
<source>You said %1</source>
<translation>나의 답: %1</translation>
</message>
<message>
<source>Your code</source>
<translation>내 코드</translation>
</message>
<message>
<source>Your last attempt</source>
<translation>마지막 시도</translation>
</message>
<message>
<source>Your name, as your teacher knows it:</source>
<translation>선생님이 알아볼 수 있는 이름:</translation>
</message>
<message>
<source>Your own code</source>
<translation>내 코드 사용하기</translation>
</message>
<message>
<source>Your prediction</source>
<translation>나의 예측</translation>
</message>
<message>
<source>Your progress lasts until you close the window.</source>
<translation>진도는 창을 닫을 때까지만 유지됩니다.</translation>
</message>
<message>
<source>Your runs</source>
<translation>내 실행</translation>
</message>
<message>
<source>Your schedule</source>
<translation>내 스케줄</translation>
</message>
<message>
<source>a core's part of loop %1</source>
<translation>루프 %1에서 한 코어가 맡은 부분</translation>
</message>
<message>
<source>a count each</source>
<translation>각자 세기</translation>
</message>
<message>
<source>a custom CPU</source>
<translation>사용자 정의 CPU</translation>
</message>
<message>
<source>a custom GPU</source>
<translation>사용자 정의 GPU</translation>
</message>
<message>
<source>a custom accelerator</source>
<translation>사용자 정의 가속기</translation>
</message>
<message>
<source>a hash of the position</source>
<translation>위치의 해시</translation>
</message>
<message>
<source>a jump such as %1, %2 or an early %3</source>
<translation>%1, %2, 조기 %3 같은 점프</translation>
</message>
<message>
<source>a level</source>
<translation>계층</translation>
</message>
<message>
<source>a loop</source>
<translation>루프</translation>
</message>
<message>
<source>a loop whose number of iterations only a run can tell</source>
<translation>실행해 보아야 반복 횟수를 알 수 있는 루프</translation>
</message>
<message>
<source>a matrix product</source>
<translation>행렬 곱셈</translation>
</message>
<message>
<source>a message and its answer</source>
<translation>메시지 하나와 그 응답</translation>
</message>
<message>
<source>a name for the inner loop</source>
<translation>안쪽 루프의 이름</translation>
</message>
<message>
<source>a number</source>
<translation>숫자</translation>
</message>
<message>
<source>a recursive call</source>
<translation>재귀 호출</translation>
</message>
<message>
<source>a run of %1</source>
<translation>%1의 실행 한 번</translation>
</message>
<message>
<source>a square for each thread</source>
<translation>한 칸이 스레드 하나</translation>
</message>
<message>
<source>a statement or an array</source>
<translation>문장이나 배열</translation>
</message>
<message>
<source>a sum of vectors</source>
<translation>벡터 덧셈</translation>
</message>
<message>
<source>a unit for each lane</source>
<translation>레인마다 연산기 하나</translation>
</message>
<message>
<source>access</source>
<translation>접근</translation>
</message>
<message>
<source>access %1 of %2</source>
<translation>접근 %1 / %2</translation>
</message>
<message>
<source>access %1 of the first %2</source>
<translation>처음 %2회의 접근 중 %1번째</translation>
</message>
<message>
<source>accesses</source>
<translation>접근</translation>
</message>
<message>
<source>accesses by data touched between uses</source>
<translation>두 번의 사용 사이에 접근한 데이터 양에 따른 접근 수</translation>
</message>
<message>
<source>accesses by reuse distance</source>
<translation>재사용 거리별 접근 수</translation>
</message>
<message>
<source>accesses so far</source>
<translation>지금까지의 접근 수</translation>
</message>
<message>
<source>across%1, down%2</source>
<translation>가로%1, 세로%2</translation>
</message>
<message>
<source>active
lanes</source>
<translation>활성
레인</translation>
</message>
<message>
<source>active lanes</source>
<translation>활성 레인</translation>
</message>
<message>
<source>active lanes a warp</source>
<translation>워프당 활성 레인</translation>
</message>
<message>
<source>activity</source>
<translation>활동</translation>
</message>
<message>
<source>address</source>
<translation>주소</translation>
</message>
<message>
<source>address, without the gaps</source>
<translation>주소 (빈 구간 제외)</translation>
</message>
<message>
<source>addresses</source>
<translation>주소</translation>
</message>
<message>
<source>all</source>
<translation>전체</translation>
</message>
<message>
<source>all %1 sets, side by side</source>
<translation>세트 %1개 전체</translation>
</message>
<message>
<source>all %1 valid mappings</source>
<translation>유효한 매핑 %1개 전부</translation>
</message>
<message>
<source>all share %1</source>
<translation>모두 %1 공유</translation>
</message>
<message>
<source>allows GFLOP/s</source>
<translation>가능한 GFLOP/s</translation>
</message>
<message>
<source>along %1</source>
<translation>%1 방향</translation>
</message>
<message>
<source>an %1, or another way to stop the program</source>
<translation>%1처럼 프로그램을 멈추는 문장</translation>
</message>
<message>
<source>an array</source>
<translation>배열</translation>
</message>
<message>
<source>an axis</source>
<translation>축</translation>
</message>
<message>
<source>and</source>
<translation>그리고</translation>
</message>
<message>
<source>anti</source>
<translation>반의존</translation>
</message>
<message>
<source>arithmetic</source>
<translation>연산</translation>
</message>
<message>
<source>array</source>
<translation>배열</translation>
</message>
<message>
<source>array, level and kind</source>
<translation>배열, 계층, 종류</translation>
</message>
<message>
<source>arrays</source>
<translation>배열</translation>
</message>
<message>
<source>arrays: %1 a thread</source>
<translation>배열: 스레드당 %1개</translation>
</message>
<message>
<source>as hwloc finds it</source>
<translation>hwloc이 찾은 구성</translation>
</message>
<message>
<source>at %1</source>
<translation>%1일 때</translation>
</message>
<message>
<source>at a barrier</source>
<translation>배리어 대기</translation>
</message>
<message>
<source>at best %1 alike</source>
<translation>많아야 %1가 같음</translation>
</message>
<message>
<source>atomic</source>
<translation>원자적 연산</translation>
</message>
<message>
<source>back</source>
<translation>되쓰기</translation>
</message>
<message>
<source>background kernel</source>
<translation>백그라운드 커널</translation>
</message>
<message>
<source>bank
conflicts</source>
<translation>뱅크
충돌</translation>
</message>
<message>
<source>bank conflicts</source>
<translation>뱅크 충돌</translation>
</message>
<message>
<source>billion additions a second</source>
<translation>초당 덧셈(10억 번)</translation>
</message>
<message>
<source>billion numbers a second</source>
<translation>초당 난수(10억 개)</translation>
</message>
<message>
<source>block</source>
<translation>블록</translation>
</message>
<message>
<source>block %1</source>
<translation>블록 %1</translation>
</message>
<message>
<source>block %1 of %2</source>
<translation>블록 %1 / %2</translation>
</message>
<message>
<source>block slots</source>
<translation>블록 슬롯</translation>
</message>
<message>
<source>block x = %1, y = %2</source>
<translation>블록 x = %1, y = %2</translation>
</message>
<message>
<source>block x = %1, y = %2, z = %3</source>
<translation>블록 x = %1, y = %2, z = %3</translation>
</message>
<message>
<source>blocks</source>
<translation>블록</translation>
</message>
<message>
<source>blocks per SM</source>
<translation>SM당 블록</translation>
</message>
<message>
<source>blocks per SM that each allows</source>
<translation>자원별로 허용하는 SM당 블록 수</translation>
</message>
<message>
<source>blocks that it allows</source>
<translation>허용하는 블록 수</translation>
</message>
<message>
<source>both fences</source>
<translation>양쪽 모두 펜스</translation>
</message>
<message>
<source>branch</source>
<translation>분기</translation>
</message>
<message>
<source>break-even</source>
<translation>손익분기점</translation>
</message>
<message>
<source>broadcast</source>
<translation>브로드캐스트</translation>
</message>
<message>
<source>broadcast along rows</source>
<translation>행 브로드캐스트</translation>
</message>
<message>
<source>broadcast down columns</source>
<translation>열 브로드캐스트</translation>
</message>
<message>
<source>broken</source>
<translation>깨짐</translation>
</message>
<message>
<source>by %1</source>
<translation>%1 단위</translation>
</message>
<message>
<source>by Amdahl's law</source>
<translation>암달의 법칙</translation>
</message>
<message>
<source>by core %1</source>
<translation>코어 %1</translation>
</message>
<message>
<source>bypassed</source>
<translation>우회함</translation>
</message>
<message>
<source>bypasses</source>
<translation>우회</translation>
</message>
<message>
<source>bytes</source>
<translation>바이트</translation>
</message>
<message>
<source>bytes in one copy</source>
<translation>한 번에 복사하는 바이트</translation>
</message>
<message>
<source>bytes that each level serves</source>
<translation>각 계층이 공급하는 바이트</translation>
</message>
<message>
<source>bytes that one iteration touches</source>
<translation>반복 한 번이 접근하는 바이트</translation>
</message>
<message>
<source>bytes that the pointers range over</source>
<translation>포인터의 범위(바이트)</translation>
</message>
<message>
<source>cache size in bytes</source>
<translation>캐시 크기(바이트)</translation>
</message>
<message>
<source>capacity</source>
<translation>용량</translation>
</message>
<message>
<source>capacity miss</source>
<translation>용량 미스</translation>
</message>
<message>
<source>card to host</source>
<translation>카드에서 호스트로</translation>
</message>
<message>
<source>chance stays below about 3</source>
<translation>우연이라면 대략 3 이하</translation>
</message>
<message>
<source>clean victim</source>
<translation>교체된 클린 라인</translation>
</message>
<message>
<source>close-ups; tinted: what %1 touches; outlined: its tile</source>
<translation>확대 그림. 색칠: %1의 접근 범위, 테두리: 그 타일</translation>
</message>
<message>
<source>coherence</source>
<translation>일관성</translation>
</message>
<message>
<source>coherence miss</source>
<translation>일관성 미스</translation>
</message>
<message>
<source>column</source>
<translation>열</translation>
</message>
<message>
<source>compiling, checking and timing</source>
<translation>컴파일, 검사, 시간 측정 중</translation>
</message>
<message>
<source>compulsory</source>
<translation>필수</translation>
</message>
<message>
<source>compulsory miss</source>
<translation>필수 미스</translation>
</message>
<message>
<source>compute</source>
<translation>계산</translation>
</message>
<message>
<source>computes</source>
<translation>계산</translation>
</message>
<message>
<source>conflict</source>
<translation>충돌</translation>
</message>
<message>
<source>conflict miss</source>
<translation>충돌 미스</translation>
</message>
<message>
<source>conflict misses</source>
<translation>충돌 미스</translation>
</message>
<message>
<source>congruential, seeded by thread</source>
<translation>합동 생성기, 스레드별 시드</translation>
</message>
<message>
<source>constant</source>
<translation>상수</translation>
</message>
<message>
<source>contents</source>
<translation>내용</translation>
</message>
<message>
<source>copies of 128 MiB</source>
<translation>128 MiB 복사</translation>
</message>
<message>
<source>correct decimal digits, against double</source>
<translation>double 대비 정확한 십진 자릿수</translation>
</message>
<message>
<source>cost beside the best</source>
<translation>최선 대비 비용</translation>
</message>
<message>
<source>counted at</source>
<translation>계산 조건</translation>
</message>
<message>
<source>counting 5 n log₂ n operations</source>
<translation>연산 수는 5 n log₂ n 기준</translation>
</message>
<message>
<source>counting the operations of %1</source>
<translation>%1의 연산 수 기준</translation>
</message>
<message>
<source>counting two operations for each term of the matrix product</source>
<translation>행렬 곱의 항마다 연산 2회로 계산</translation>
</message>
<message>
<source>cpu, the default, gpu, a probe, or one of its charts.</source>
<translation>cpu(기본값), gpu, 프로브 또는 그 차트 중 하나입니다.</translation>
</message>
<message>
<source>cuRAND's Philox</source>
<translation>cuRAND의 Philox</translation>
</message>
<message>
<source>cuRAND's XORWOW</source>
<translation>cuRAND의 XORWOW</translation>
</message>
<message>
<source>current tile</source>
<translation>현재 타일</translation>
</message>
<message>
<source>cuts %1 **%2**</source>
<translation>%1 **%2** 감소</translation>
</message>
<message>
<source>cuts %1 **to 0**</source>
<translation>%1 **0으로** 감소</translation>
</message>
<message>
<source>cuts %1 by **%2**</source>
<translation>%1 **%2** 감소</translation>
</message>
<message>
<source>cycle</source>
<translation>사이클</translation>
</message>
<message>
<source>cycle %1 of %2</source>
<translation>사이클 %1 / %2</translation>
</message>
<message>
<source>cycle %1 of %2, without waits</source>
<translation>사이클 %1 / %2, 대기 제외</translation>
</message>
<message>
<source>cycles</source>
<translation>사이클</translation>
</message>
<message>
<source>cycles for a load and its address</source>
<translation>로드와 주소 계산에 드는 사이클</translation>
</message>
<message>
<source>data touched between uses, up to</source>
<translation>두 사용 사이에 접근한 데이터(상한)</translation>
</message>
<message>
<source>dataflow</source>
<translation>데이터플로</translation>
</message>
<message>
<source>decimal</source>
<translation>10진수</translation>
</message>
<message>
<source>direct-mapped</source>
<translation>직접 사상</translation>
</message>
<message>
<source>dirty</source>
<translation>더티</translation>
</message>
<message>
<source>dirty (written to)</source>
<translation>더티(값이 바뀜)</translation>
</message>
<message>
<source>dirty victim</source>
<translation>교체된 더티 라인</translation>
</message>
<message>
<source>done</source>
<translation>완료</translation>
</message>
<message>
<source>double peak %1</source>
<translation>double 최대 %1</translation>
</message>
<message>
<source>doubles, without vectors</source>
<translation>double, 벡터 없이</translation>
</message>
<message>
<source>download</source>
<translation>내려받기</translation>
</message>
<message>
<source>each</source>
<translation>요청당</translation>
</message>
<message>
<source>each branch's first outcomes</source>
<translation>각 분기의 처음 결과들</translation>
</message>
<message>
<source>each reference's first addresses, against time</source>
<translation>각 참조가 처음에 접근한 주소, 시간순</translation>
</message>
<message>
<source>each schedule</source>
<translation>각 스케줄</translation>
</message>
<message>
<source>elements</source>
<translation>원소</translation>
</message>
<message>
<source>emulated, not timed</source>
<translation>에뮬레이션, 시간 측정 없음</translation>
</message>
<message>
<source>energy</source>
<translation>에너지</translation>
</message>
<message>
<source>energy in %1</source>
<translation>에너지(%1)</translation>
</message>
<message>
<source>energy in pJ</source>
<translation>에너지(pJ)</translation>
</message>
<message>
<source>energy × cycles</source>
<translation>에너지 × 사이클</translation>
</message>
<message>
<source>equal priority</source>
<translation>같은 우선순위</translation>
</message>
<message>
<source>evictions</source>
<translation>내보낸 라인</translation>
</message>
<message>
<source>evicts</source>
<translation>내보냄</translation>
</message>
<message>
<source>exclusive</source>
<translation>배타적</translation>
</message>
<message>
<source>exclusive · %1</source>
<translation>배타적 · %1</translation>
</message>
<message>
<source>fetched for nothing</source>
<translation>가져왔지만 안 씀</translation>
</message>
<message>
<source>fills</source>
<translation>채우기</translation>
</message>
<message>
<source>finished</source>
<translation>완료</translation>
</message>
<message>
<source>first %1 of the stretch</source>
<translation>구간의 첫 %1</translation>
</message>
<message>
<source>first of %1</source>
<translation>%1개 중 첫째</translation>
</message>
<message>
<source>first process</source>
<translation>첫째 프로세스</translation>
</message>
<message>
<source>first run</source>
<translation>첫 실행</translation>
</message>
<message>
<source>fits</source>
<translation>들어감</translation>
</message>
<message>
<source>fits %1</source>
<translation>%1에 들어감</translation>
</message>
<message>
<source>fits no cache</source>
<translation>들어가는 캐시 없음</translation>
</message>
<message>
<source>fixed sizes</source>
<translation>고정 크기</translation>
</message>
<message>
<source>float peak %1</source>
<translation>float 최대 %1</translation>
</message>
<message>
<source>float, without TF32</source>
<translation>float, TF32 없이</translation>
</message>
<message>
<source>flow</source>
<translation>흐름 의존</translation>
</message>
<message>
<source>for %1 s</source>
<translation>%1초 동안</translation>
</message>
<message>
<source>forced</source>
<translation>강제됨</translation>
</message>
<message>
<source>found</source>
<translation>있음</translation>
</message>
<message>
<source>free</source>
<translation>빈 공간</translation>
</message>
<message>
<source>from %1 to %2</source>
<translation>%1부터 %2까지</translation>
</message>
<message>
<source>from %1 to %2; the median of %3 runs</source>
<translation>%1부터 %2까지, %3번 실행의 중앙값</translation>
</message>
<message>
<source>from row %1, column %2</source>
<translation>%1행 %2열부터</translation>
</message>
<message>
<source>from the arithmetic outwards</source>
<translation>연산기에서 가까운 순서</translation>
</message>
<message>
<source>full</source>
<translation>가득 참</translation>
</message>
<message>
<source>fully associative</source>
<translation>완전 연관</translation>
</message>
<message>
<source>gaps are idle cycles</source>
<translation>빈틈은 쉬는 사이클</translation>
</message>
<message>
<source>global</source>
<translation>전역</translation>
</message>
<message>
<source>global sectors</source>
<translation>전역 섹터</translation>
</message>
<message>
<source>global, in DRAM</source>
<translation>전역, DRAM</translation>
</message>
<message>
<source>global, in L1</source>
<translation>전역, L1</translation>
</message>
<message>
<source>global, in L2</source>
<translation>전역, L2</translation>
</message>
<message>
<source>has an error</source>
<translation>오류 있음</translation>
</message>
<message>
<source>hexadecimal</source>
<translation>16진수</translation>
</message>
<message>
<source>high priority, long blocks</source>
<translation>높은 우선순위, 긴 블록</translation>
</message>
<message>
<source>high priority, short blocks</source>
<translation>높은 우선순위, 짧은 블록</translation>
</message>
<message>
<source>hit</source>
<translation>히트</translation>
</message>
<message>
<source>hits</source>
<translation>히트</translation>
</message>
<message>
<source>host</source>
<translation>호스트</translation>
</message>
<message>
<source>host to card</source>
<translation>호스트에서 카드로</translation>
</message>
<message>
<source>idle</source>
<translation>유휴</translation>
</message>
<message>
<source>in %1</source>
<translation>%1에 있음</translation>
</message>
<message>
<source>in %1 minutes</source>
<translation>%1분 동안</translation>
</message>
<message>
<source>in %1 of steps</source>
<translation>이동의 %1</translation>
</message>
<message>
<source>in %1 s</source>
<translation>%1초 동안</translation>
</message>
<message>
<source>in %1 seconds</source>
<translation>%1초 동안</translation>
</message>
<message>
<source>in one run</source>
<translation>한 번 실행</translation>
</message>
<message>
<source>in space</source>
<translation>공간 재사용</translation>
</message>
<message>
<source>in the editor</source>
<translation>편집 중</translation>
</message>
<message>
<source>independent chains</source>
<translation>독립된 사슬 수</translation>
</message>
<message>
<source>instruction</source>
<translation>명령어</translation>
</message>
<message>
<source>instructions so far</source>
<translation>지금까지의 명령어 수</translation>
</message>
<message>
<source>invalid</source>
<translation>무효</translation>
</message>
<message>
<source>invalidate</source>
<translation>무효화</translation>
</message>
<message>
<source>invalidation</source>
<translation>무효화</translation>
</message>
<message>
<source>invalidations</source>
<translation>무효화</translation>
</message>
<message>
<source>issues</source>
<translation>명령어 발행</translation>
</message>
<message>
<source>it reads %1</source>
<translation>%1개 읽음</translation>
</message>
<message>
<source>it writes %1</source>
<translation>%1개 씀</translation>
</message>
<message>
<source>iteration %1</source>
<translation>반복 %1</translation>
</message>
<message>
<source>its kernel runs</source>
<translation>커널 실행 중</translation>
</message>
<message>
<source>its own program</source>
<translation>다른 프로그램</translation>
</message>
<message>
<source>joined to</source>
<translation>연결된 곳</translation>
</message>
<message>
<source>kernel %1, %2</source>
<translation>커널 %1, %2</translation>
</message>
<message>
<source>latency, ns</source>
<translation>지연 시간(ns)</translation>
</message>
<message>
<source>layer</source>
<translation>레이어</translation>
</message>
<message>
<source>leaves %1 unchanged</source>
<translation>%1 변화 없음</translation>
</message>
<message>
<source>level</source>
<translation>계층</translation>
</message>
<message>
<source>level and variant</source>
<translation>계층과 변형</translation>
</message>
<message>
<source>line %1</source>
<translation>%1번 줄</translation>
</message>
<message>
<source>line = address div %1, offset = address mod %1, tag = line div %2, set = line mod %2</source>
<translation>라인 = 주소 div %1, 오프셋 = 주소 mod %1, 태그 = 라인 div %2, 세트 = 라인 mod %2</translation>
</message>
<message>
<source>line by line</source>
<translation>줄별</translation>
</message>
<message>
<source>line of the program</source>
<translation>프로그램의 줄</translation>
</message>
<message>
<source>line of the trace</source>
<translation>트레이스의 줄</translation>
</message>
<message>
<source>lines of %1 as they leave %2</source>
<translation>%2에서 나갈 때의 %1 라인</translation>
</message>
<message>
<source>list, verify, text, counts, picture, handout, worksheet or grade.</source>
<translation>list, verify, text, counts, picture, handout, worksheet, grade 중 하나.</translation>
</message>
<message>
<source>local, in L1</source>
<translation>로컬, L1</translation>
</message>
<message>
<source>lock</source>
<translation>락</translation>
</message>
<message>
<source>loop</source>
<translation>루프</translation>
</message>
<message>
<source>loop %1</source>
<translation>루프 %1</translation>
</message>
<message>
<source>maximum</source>
<translation>최댓값</translation>
</message>
<message>
<source>measured</source>
<translation>측정</translation>
</message>
<message>
<source>measured %1</source>
<translation>%1(측정)</translation>
</message>
<message>
<source>measured on %1</source>
<translation>%1에서 측정</translation>
</message>
<message>
<source>message</source>
<translation>메시지</translation>
</message>
<message>
<source>microseconds</source>
<translation>마이크로초</translation>
</message>
<message>
<source>milliseconds</source>
<translation>밀리초</translation>
</message>
<message>
<source>minimum</source>
<translation>최솟값</translation>
</message>
<message>
<source>mispredicted</source>
<translation>예측 실패</translation>
</message>
<message>
<source>miss</source>
<translation>미스</translation>
</message>
<message>
<source>misses</source>
<translation>미스</translation>
</message>
<message>
<source>misses by cause</source>
<translation>원인별 미스</translation>
</message>
<message>
<source>misses by level</source>
<translation>계층별 미스</translation>
</message>
<message>
<source>missing</source>
<translation>없음</translation>
</message>
<message>
<source>multicast</source>
<translation>멀티캐스트</translation>
</message>
<message>
<source>multicast along rows</source>
<translation>행 멀티캐스트</translation>
</message>
<message>
<source>multicast down columns</source>
<translation>열 멀티캐스트</translation>
</message>
<message>
<source>multicast on diagonals</source>
<translation>대각선 멀티캐스트</translation>
</message>
<message>
<source>multicast to groups</source>
<translation>그룹별 멀티캐스트</translation>
</message>
<message>
<source>multiplies %1 × %2 by %2 × %3</source>
<translation>%1 × %2 행렬에 %2 × %3 행렬을 곱합니다</translation>
</message>
<message>
<source>multiply-adds</source>
<translation>곱셈-덧셈</translation>
</message>
<message>
<source>nanoseconds</source>
<translation>나노초</translation>
</message>
<message>
<source>nanoseconds for each increment</source>
<translation>증가 한 번당 나노초</translation>
</message>
<message>
<source>nanoseconds for each value</source>
<translation>값 하나당 나노초</translation>
</message>
<message>
<source>nest, c, cuda, asm or ptx. The default is what run compiles.</source>
<translation>nest, c, cuda, asm, ptx 중 하나입니다. 기본값은 run이 컴파일하는 코드입니다.</translation>
</message>
<message>
<source>new</source>
<translation>처음</translation>
</message>
<message>
<source>new program</source>
<translation>새 프로그램</translation>
</message>
<message>
<source>next line</source>
<translation>다음 라인</translation>
</message>
<message>
<source>next tiles</source>
<translation>다음 타일</translation>
</message>
<message>
<source>next tiles %1</source>
<translation>다음 타일 %1</translation>
</message>
<message>
<source>next-line prefetcher</source>
<translation>다음 라인 프리페처</translation>
</message>
<message>
<source>no</source>
<translation>아니요</translation>
</message>
<message>
<source>no NVIDIA driver is installed</source>
<translation>NVIDIA 드라이버가 설치되어 있지 않음</translation>
</message>
<message>
<source>no difference found</source>
<translation>차이 없음</translation>
</message>
<message>
<source>no fence</source>
<translation>펜스 없음</translation>
</message>
<message>
<source>no level has a size</source>
<translation>크기가 정해진 계층 없음</translation>
</message>
<message>
<source>no miss</source>
<translation>미스 없음</translation>
</message>
<message>
<source>no request to global memory</source>
<translation>전역 메모리 요청 없음</translation>
</message>
<message>
<source>no schedule</source>
<translation>스케줄 없음</translation>
</message>
<message>
<source>no stride</source>
<translation>스트라이드 없음</translation>
</message>
<message>
<source>no wait</source>
<translation>대기 없음</translation>
</message>
<message>
<source>no write-allocate</source>
<translation>쓰기 할당 없음</translation>
</message>
<message>
<source>non-inclusive</source>
<translation>비포함</translation>
</message>
<message>
<source>none</source>
<translation>없음</translation>
</message>
<message>
<source>not an access</source>
<translation>접근 아님</translation>
</message>
<message>
<source>not compared</source>
<translation>비교하지 않음</translation>
</message>
<message>
<source>not kept</source>
<translation>보관 안 됨</translation>
</message>
<message>
<source>not known</source>
<translation>알 수 없음</translation>
</message>
<message>
<source>not run</source>
<translation>실행 안 함</translation>
</message>
<message>
<source>not run for real yet</source>
<translation>아직 실제로 실행하지 않음</translation>
</message>
<message>
<source>not shared</source>
<translation>공유 안 함</translation>
</message>
<message>
<source>not taken</source>
<translation>분기 안 함</translation>
</message>
<message>
<source>not timed</source>
<translation>시간 측정 없음</translation>
</message>
<message>
<source>note: %1</source>
<translation>참고: %1</translation>
</message>
<message>
<source>nothing else</source>
<translation>없음</translation>
</message>
<message>
<source>now %1</source>
<translation>현재 %1</translation>
</message>
<message>
<source>ns a load</source>
<translation>로드당 ns</translation>
</message>
<message>
<source>ns for each step of a pointer chase</source>
<translation>포인터를 한 번 따라가는 데 걸리는 ns</translation>
</message>
<message>
<source>of %1</source>
<translation>%1개 중</translation>
</message>
<message>
<source>of the library</source>
<translation>라이브러리 대비</translation>
</message>
<message>
<source>off</source>
<translation>꺼짐</translation>
</message>
<message>
<source>offset: %1</source>
<translation>오프셋: %1</translation>
</message>
<message>
<source>on</source>
<translation>머신</translation>
</message>
<message>
<source>on %1</source>
<translation>%1에서</translation>
</message>
<message>
<source>on the same data; the kernel reaches %1 of that</source>
<translation>같은 데이터 기준. 커널은 그 %1에 이릅니다</translation>
</message>
<message>
<source>one %1</source>
<translation>%1 한 번</translation>
</message>
<message>
<source>one CPU core</source>
<translation>CPU 코어 1개</translation>
</message>
<message>
<source>one core</source>
<translation>코어 1개</translation>
</message>
<message>
<source>one element</source>
<translation>원소 하나</translation>
</message>
<message>
<source>one kernel each</source>
<translation>각각 커널 하나</translation>
</message>
<message>
<source>one miss brings %1 elements</source>
<translation>미스 한 번에 원소 %1개</translation>
</message>
<message>
<source>one per core</source>
<translation>코어마다 하나</translation>
</message>
<message>
<source>one per group</source>
<translation>그룹마다 하나</translation>
</message>
<message>
<source>one prefetch brings %1 elements</source>
<translation>프리페치 한 번에 원소 %1개</translation>
</message>
<message>
<source>one run of loop %1</source>
<translation>루프 %1 한 바퀴</translation>
</message>
<message>
<source>one set's ways: %1</source>
<translation>한 세트의 웨이: %1</translation>
</message>
<message>
<source>one stream</source>
<translation>스트림 1개</translation>
</message>
<message>
<source>one thread</source>
<translation>스레드 1개</translation>
</message>
<message>
<source>one thread; %1</source>
<translation>스레드 1개, %1</translation>
</message>
<message>
<source>only copies</source>
<translation>복사만 함</translation>
</message>
<message>
<source>operations per byte (predicted)</source>
<translation>바이트당 연산 수(예측)</translation>
</message>
<message>
<source>operations per byte from %1</source>
<translation>%1의 바이트당 연산 수</translation>
</message>
<message>
<source>output</source>
<translation>출력 의존</translation>
</message>
<message>
<source>padding %1</source>
<translation>패딩 %1</translation>
</message>
<message>
<source>pageable</source>
<translation>페이징 가능 메모리</translation>
</message>
<message>
<source>pageable memory</source>
<translation>페이징 가능 메모리</translation>
</message>
<message>
<source>panel width %1</source>
<translation>패널 너비 %1</translation>
</message>
<message>
<source>part</source>
<translation>부품</translation>
</message>
<message>
<source>parts</source>
<translation>부품</translation>
</message>
<message>
<source>passed along rows</source>
<translation>행을 따라 전달</translation>
</message>
<message>
<source>passed down columns</source>
<translation>열을 따라 전달</translation>
</message>
<message>
<source>percent busy</source>
<translation>가동률(%)</translation>
</message>
<message>
<source>percent of cycles filled, by the number of warps</source>
<translation>워프 수에 따라 채워진 사이클의 비율(%)</translation>
</message>
<message>
<source>percent of the branches taken</source>
<translation>분기한 비율(%)</translation>
</message>
<message>
<source>percent of the increments lost</source>
<translation>사라진 증가의 비율(%)</translation>
</message>
<message>
<source>perhaps %1</source>
<translation>%1 가능성</translation>
</message>
<message>
<source>phase</source>
<translation>구간</translation>
</message>
<message>
<source>pinned</source>
<translation>고정 메모리</translation>
</message>
<message>
<source>pipeline depth %1</source>
<translation>파이프라인 깊이 %1</translation>
</message>
<message>
<source>plain kernel</source>
<translation>단순한 커널</translation>
</message>
<message>
<source>pointers range over</source>
<translation>포인터의 범위</translation>
</message>
<message>
<source>points in one transform</source>
<translation>변환 하나의 점 수</translation>
</message>
<message>
<source>predicted</source>
<translation>적중</translation>
</message>
<message>
<source>predicted time in ms</source>
<translation>예측 시간(ms)</translation>
</message>
<message>
<source>prefetch</source>
<translation>프리페치</translation>
</message>
<message>
<source>prefetch distance %1</source>
<translation>프리페치 거리 %1</translation>
</message>
<message>
<source>prefetches</source>
<translation>프리페치</translation>
</message>
<message>
<source>product</source>
<translation>곱</translation>
</message>
<message>
<source>proved</source>
<translation>증명됨</translation>
</message>
<message>
<source>proving</source>
<translation>증명 중</translation>
</message>
<message>
<source>race</source>
<translation>경쟁 상태</translation>
</message>
<message>
<source>radix 2, in shared memory</source>
<translation>기수 2, 공유 메모리</translation>
</message>
<message>
<source>raises %1 **%2**</source>
<translation>%1 **%2** 증가</translation>
</message>
<message>
<source>raises %1 **from 0**</source>
<translation>%1 **0에서** 증가</translation>
</message>
<message>
<source>raises %1 by **%2**</source>
<translation>%1 **%2** 증가</translation>
</message>
<message>
<source>random</source>
<translation>무작위</translation>
</message>
<message>
<source>random replacement</source>
<translation>무작위 교체</translation>
</message>
<message>
<source>rank %1</source>
<translation>랭크 %1</translation>
</message>
<message>
<source>read</source>
<translation>읽기</translation>
</message>
<message>
<source>reads</source>
<translation>읽기</translation>
</message>
<message>
<source>ready</source>
<translation>준비됨</translation>
</message>
<message>
<source>real run</source>
<translation>실제 실행</translation>
</message>
<message>
<source>receives, or waits</source>
<translation>수신 또는 대기</translation>
</message>
<message>
<source>recorded on %1</source>
<translation>%1에서 기록</translation>
</message>
<message>
<source>recorded, not timed</source>
<translation>기록, 시간 측정 없음</translation>
</message>
<message>
<source>reference</source>
<translation>참조</translation>
</message>
<message>
<source>reference and stride</source>
<translation>참조와 스트라이드</translation>
</message>
<message>
<source>reference that fetches the line</source>
<translation>라인을 가져온 참조</translation>
</message>
<message>
<source>refused</source>
<translation>거부됨</translation>
</message>
<message>
<source>registers</source>
<translation>레지스터</translation>
</message>
<message>
<source>registers (%1 a thread)</source>
<translation>레지스터(스레드당 %1개)</translation>
</message>
<message>
<source>registers a thread</source>
<translation>스레드당 레지스터</translation>
</message>
<message>
<source>relative error</source>
<translation>상대 오차</translation>
</message>
<message>
<source>request</source>
<translation>요청</translation>
</message>
<message>
<source>requests</source>
<translation>요청</translation>
</message>
<message>
<source>requests over time</source>
<translation>시간에 따른 요청</translation>
</message>
<message>
<source>resource</source>
<translation>자원</translation>
</message>
<message>
<source>results may differ</source>
<translation>결과가 다를 수 있음</translation>
</message>
<message>
<source>reuse factor</source>
<translation>재사용 배수</translation>
</message>
<message>
<source>reuse factors above 1</source>
<translation>1보다 큰 재사용 배수</translation>
</message>
<message>
<source>reuse in time</source>
<translation>시간 재사용</translation>
</message>
<message>
<source>reused part fits</source>
<translation>재사용 부분만 들어감</translation>
</message>
<message>
<source>row</source>
<translation>행</translation>
</message>
<message>
<source>run again</source>
<translation>재실행</translation>
</message>
<message>
<source>run at</source>
<translation>실행 조건</translation>
</message>
<message>
<source>rung</source>
<translation>계단</translation>
</message>
<message>
<source>running</source>
<translation>실행 중</translation>
</message>
<message>
<source>scroll or press + to zoom in</source>
<translation>스크롤하거나 +를 눌러 확대</translation>
</message>
<message>
<source>second process</source>
<translation>둘째 프로세스</translation>
</message>
<message>
<source>seconds of searching</source>
<translation>탐색 시간(초)</translation>
</message>
<message>
<source>sector size</source>
<translation>섹터 크기</translation>
</message>
<message>
<source>sectors</source>
<translation>섹터</translation>
</message>
<message>
<source>sectors a request</source>
<translation>요청당 섹터</translation>
</message>
<message>
<source>sectors/
request</source>
<translation>요청당
섹터</translation>
</message>
<message>
<source>sends</source>
<translation>송신</translation>
</message>
<message>
<source>sequentially</source>
<translation>순차 실행</translation>
</message>
<message>
<source>set %1</source>
<translation>세트 %1</translation>
</message>
<message>
<source>set: %1</source>
<translation>세트: %1</translation>
</message>
<message>
<source>shades are estimated</source>
<translation>음영은 추정</translation>
</message>
<message>
<source>shades are simulated</source>
<translation>음영은 시뮬레이션</translation>
</message>
<message>
<source>shared</source>
<translation>공유</translation>
</message>
<message>
<source>shared memory (%1 a block)</source>
<translation>공유 메모리(블록당 %1)</translation>
</message>
<message>
<source>shared wavefronts</source>
<translation>공유 웨이브프런트</translation>
</message>
<message>
<source>shared-memory banks</source>
<translation>공유 메모리 뱅크 수</translation>
</message>
<message>
<source>shuffle</source>
<translation>셔플</translation>
</message>
<message>
<source>shuffled values</source>
<translation>뒤섞은 값</translation>
</message>
<message>
<source>shuffled, without a branch</source>
<translation>뒤섞은 값, 분기 없이</translation>
</message>
<message>
<source>size</source>
<translation>크기</translation>
</message>
<message>
<source>size of the arrays in MiB</source>
<translation>배열의 크기(MiB)</translation>
</message>
<message>
<source>skew factor %1</source>
<translation>기울이기 계수 %1</translation>
</message>
<message>
<source>skipped</source>
<translation>건너뜀</translation>
</message>
<message>
<source>some of those tried</source>
<translation>시도한 것 중 일부</translation>
</message>
<message>
<source>sorted values</source>
<translation>정렬된 값</translation>
</message>
<message>
<source>source line</source>
<translation>소스 행</translation>
</message>
<message>
<source>speed-up</source>
<translation>속도 향상</translation>
</message>
<message>
<source>speed-up, beside two estimates by Amdahl's law</source>
<translation>속도 향상과 암달의 법칙에 따른 두 추정</translation>
</message>
<message>
<source>stale messages</source>
<translation>낡은 메시지</translation>
</message>
<message>
<source>standard errors</source>
<translation>표준 오차</translation>
</message>
<message>
<source>starting</source>
<translation>시작 전</translation>
</message>
<message>
<source>statement</source>
<translation>문장</translation>
</message>
<message>
<source>stays in its PE</source>
<translation>PE에 머묾</translation>
</message>
<message>
<source>stays put</source>
<translation>제자리</translation>
</message>
<message>
<source>stream %1 of %2</source>
<translation>스트림 %1 / %2</translation>
</message>
<message>
<source>streams</source>
<translation>스트림 수</translation>
</message>
<message>
<source>stride</source>
<translation>스트라이드</translation>
</message>
<message>
<source>stride prefetcher</source>
<translation>스트라이드 프리페처</translation>
</message>
<message>
<source>strong: used in this step; pale: used earlier; outlined: one tile</source>
<translation>진한 색: 이번 구간에 사용, 옅은 색: 이전에 사용, 테두리: 타일 하나</translation>
</message>
<message>
<source>sum</source>
<translation>합</translation>
</message>
<message>
<source>summed across PEs</source>
<translation>여러 PE에 걸쳐 합산</translation>
</message>
<message>
<source>summed along rows</source>
<translation>행을 따라 합산</translation>
</message>
<message>
<source>summed down columns</source>
<translation>열을 따라 합산</translation>
</message>
<message>
<source>tag 0x%1 · set %2 · offset %3</source>
<translation>태그 0x%1 · 세트 %2 · 오프셋 %3</translation>
</message>
<message>
<source>tag: the rest</source>
<translation>태그: 나머지</translation>
</message>
<message>
<source>taken</source>
<translation>분기함</translation>
</message>
<message>
<source>texture, in L1</source>
<translation>텍스처, L1</translation>
</message>
<message>
<source>the %1 cycles of an average PE</source>
<translation>평균적인 PE의 %1사이클</translation>
</message>
<message>
<source>the PE in row %1, column %2</source>
<translation>%1행 %2열의 PE</translation>
</message>
<message>
<source>the best so far</source>
<translation>지금까지의 최선</translation>
</message>
<message>
<source>the bytes are predicted</source>
<translation>바이트 수는 예측값</translation>
</message>
<message>
<source>the cache that it fits</source>
<translation>들어가는 캐시</translation>
</message>
<message>
<source>the first accesses</source>
<translation>처음의 접근들</translation>
</message>
<message>
<source>the host's, pinned</source>
<translation>호스트의 고정 메모리</translation>
</message>
<message>
<source>the kernel</source>
<translation>커널</translation>
</message>
<message>
<source>the largest, too small</source>
<translation>가장 크지만 부족한 캐시</translation>
</message>
<message>
<source>the outlined set's ways: %1</source>
<translation>테두리 친 세트의 웨이: %1</translation>
</message>
<message>
<source>the pinned version</source>
<translation>고정본</translation>
</message>
<message>
<source>the producer's fence only</source>
<translation>생산자만 펜스</translation>
</message>
<message>
<source>the real run could not be verified</source>
<translation>실제 실행 결과를 검증하지 못함</translation>
</message>
<message>
<source>the real run failed</source>
<translation>실제 실행 실패</translation>
</message>
<message>
<source>the real run gives a wrong result</source>
<translation>실제 실행 결과가 틀림</translation>
</message>
<message>
<source>the real run had nothing to be compared with</source>
<translation>실제 실행의 결과를 비교할 대상이 없습니다</translation>
</message>
<message>
<source>the real run matches %1</source>
<translation>실제 실행의 결과가 %1과 일치합니다</translation>
</message>
<message>
<source>the reference</source>
<translation>기준 프로그램</translation>
</message>
<message>
<source>the time</source>
<translation>시간</translation>
</message>
<message>
<source>the unscheduled program</source>
<translation>스케줄 적용 전 프로그램</translation>
</message>
<message>
<source>the urgent kernel's wait</source>
<translation>급한 커널의 대기 시간</translation>
</message>
<message>
<source>the whole cache</source>
<translation>캐시 전체</translation>
</message>
<message>
<source>the whole cache: %1 sets across, ways down</source>
<translation>캐시 전체: 가로는 세트 %1개, 세로는 웨이</translation>
</message>
<message>
<source>the whole trace</source>
<translation>트레이스 전체</translation>
</message>
<message>
<source>the word %1</source>
<translation>단어 %1</translation>
</message>
<message>
<source>this line</source>
<translation>이 라인</translation>
</message>
<message>
<source>this step</source>
<translation>이번 구간</translation>
</message>
<message>
<source>thread</source>
<translation>스레드</translation>
</message>
<message>
<source>thread %1</source>
<translation>스레드 %1</translation>
</message>
<message>
<source>thread %1 of block %2</source>
<translation>블록 %2의 스레드 %1</translation>
</message>
<message>
<source>threads</source>
<translation>스레드 수</translation>
</message>
<message>
<source>threads a block</source>
<translation>블록당 스레드</translation>
</message>
<message>
<source>threads: %1</source>
<translation>스레드: %1</translation>
</message>
<message>
<source>through</source>
<translation>즉시 쓰기</translation>
</message>
<message>
<source>tile</source>
<translation>타일</translation>
</message>
<message>
<source>tile in %1</source>
<translation>%1의 타일</translation>
</message>
<message>
<source>tile size %1</source>
<translation>타일 크기 %1</translation>
</message>
<message>
<source>tiles in shared memory</source>
<translation>공유 메모리 타일</translation>
</message>
<message>
<source>time</source>
<translation>시간</translation>
</message>
<message>
<source>time in ms</source>
<translation>시간(ms)</translation>
</message>
<message>
<source>time →    address ↑, each row to its own scale</source>
<translation>시간 →    주소 ↑, 눈금은 줄마다 다름</translation>
</message>
<message>
<source>tinted: what %1 touches; outlined: its tile</source>
<translation>색칠: %1의 접근 범위, 테두리: 그 타일</translation>
</message>
<message>
<source>too large</source>
<translation>너무 큼</translation>
</message>
<message>
<source>track</source>
<translation>트랙</translation>
</message>
<message>
<source>tree PLRU</source>
<translation>트리 PLRU</translation>
</message>
<message>
<source>turns %3 channels into %4 of %5 × %6, with %1 × %2 filters</source>
<translation>%1 × %2 필터로 채널 %3개를 %5 × %6 크기의 채널 %4개로 바꿉니다</translation>
</message>
<message>
<source>two streams</source>
<translation>스트림 2개</translation>
</message>
<message>
<source>types</source>
<translation>자료형</translation>
</message>
<message>
<source>unicast</source>
<translation>유니캐스트</translation>
</message>
<message>
<source>uniform floats</source>
<translation>균등 분포 float</translation>
</message>
<message>
<source>unlimited</source>
<translation>무제한</translation>
</message>
<message>
<source>unroll factor %1</source>
<translation>언롤링 계수 %1</translation>
</message>
<message>
<source>unusable</source>
<translation>사용 불가</translation>
</message>
<message>
<source>unverified</source>
<translation>검증 안 됨</translation>
</message>
<message>
<source>updates</source>
<translation>갱신</translation>
</message>
<message>
<source>upload</source>
<translation>올리기</translation>
</message>
<message>
<source>urgent kernel runs</source>
<translation>급한 커널 실행</translation>
</message>
<message>
<source>urgent kernel waits</source>
<translation>급한 커널 대기</translation>
</message>
<message>
<source>used</source>
<translation>사용됨</translation>
</message>
<message>
<source>used %1</source>
<translation>%1 사용</translation>
</message>
<message>
<source>used earlier</source>
<translation>이전에 사용</translation>
</message>
<message>
<source>useful prefetches</source>
<translation>유용한 프리페치</translation>
</message>
<message>
<source>variant</source>
<translation>변형</translation>
</message>
<message>
<source>version</source>
<translation>버전</translation>
</message>
<message>
<source>victim</source>
<translation>희생 라인</translation>
</message>
<message>
<source>volatile, and no fence</source>
<translation>volatile, 펜스 없음</translation>
</message>
<message>
<source>waiting</source>
<translation>대기</translation>
</message>
<message>
<source>waits for a load</source>
<translation>로드 대기</translation>
</message>
<message>
<source>warp</source>
<translation>워프</translation>
</message>
<message>
<source>warp slots (%1 a block)</source>
<translation>워프 슬롯(블록당 %1개)</translation>
</message>
<message>
<source>warps per SM</source>
<translation>SM당 워프</translation>
</message>
<message>
<source>wasted prefetches</source>
<translation>낭비된 프리페치</translation>
</message>
<message>
<source>watched</source>
<translation>관찰 규모</translation>
</message>
<message>
<source>wavefront %1</source>
<translation>웨이브프런트 %1</translation>
</message>
<message>
<source>wavefronts</source>
<translation>웨이브프런트</translation>
</message>
<message>
<source>wavefronts a request</source>
<translation>요청당 웨이브프런트</translation>
</message>
<message>
<source>waves</source>
<translation>웨이브</translation>
</message>
<message>
<source>what one iteration of each loop touches</source>
<translation>각 루프의 반복 한 번이 접근하는 데이터</translation>
</message>
<message>
<source>whole run</source>
<translation>실행 전체</translation>
</message>
<message>
<source>within %1</source>
<translation>%1 내부</translation>
</message>
<message>
<source>without %1</source>
<translation>%1 없이</translation>
</message>
<message>
<source>words</source>
<translation>워드</translation>
</message>
<message>
<source>words read or updated outside the PEs</source>
<translation>PE 밖에서 읽거나 갱신한 워드 수</translation>
</message>
<message>
<source>words read, filled and updated</source>
<translation>읽고 채우고 갱신한 워드 수</translation>
</message>
<message>
<source>work</source>
<translation>작업</translation>
</message>
<message>
<source>working set</source>
<translation>작업 집합</translation>
</message>
<message>
<source>write</source>
<translation>쓰기</translation>
</message>
<message>
<source>write-back</source>
<translation>되쓰기</translation>
</message>
<message>
<source>write-backs</source>
<translation>되쓰기</translation>
</message>
<message>
<source>write-through</source>
<translation>즉시 쓰기(write-through)</translation>
</message>
<message>
<source>writes passed on</source>
<translation>전달한 쓰기</translation>
</message>
<message>
<source>wrong</source>
<translation>틀림</translation>
</message>
<message>
<source>wrong result</source>
<translation>틀린 결과</translation>
</message>
<message>
<source>yes</source>
<translation>예</translation>
</message>
<message>
<source>yes, and by core %1</source>
<translation>예, 코어 %1도</translation>
</message>
<message>
<source>your cycles</source>
<translation>내 사이클</translation>
</message>
<message>
<source>your energy</source>
<translation>내 에너지</translation>
</message>
<message>
<source>your machine</source>
<translation>내 머신</translation>
</message>
<message>
<source>… and the urgent stream</source>
<translation>… 그리고 급한 스트림</translation>
</message>
<message>
<source>‹ All lessons</source>
<translation>‹ 모든 수업</translation>
</message>
<message>
<source>‹ Back</source>
<translation>‹ 이전</translation>
</message>
<message>
<source>← Back</source>
<translation>← 뒤로</translation>
</message>
<message>
<source>← Back to %1</source>
<translation>← 돌아가기: %1</translation>
</message>
<message>
<source>− %1</source>
<translation>− %1</translation>
</message>
<message>
<source>≈ %1</source>
<translation>≈ %1</translation>
</message>
<message>
<source>≈ %1 so far</source>
<translation>지금까지 ≈ %1</translation>
</message>
<message>
<source>✓ Done</source>
<translation>✓ 완료</translation>
</message>
<message>
<source>✓ Every thread was emulated: no race, missed barrier, bad subscript or unwritten read.</source>
<translation>✓ 모든 스레드 에뮬레이션: 경쟁 상태, 배리어 누락, 잘못된 첨자, 초기화 전 읽기가 없습니다.</translation>
</message>
<message>
<source>✓ Proved for all data: no race, missed barrier, bad subscript or unwritten read.</source>
<translation>✓ 모든 데이터에 대해 증명됨: 경쟁 상태, 배리어 누락, 잘못된 첨자, 초기화 전 읽기가 없습니다.</translation>
</message>
</context>
<context>
<name>Titles</name>
<message>
<source>2-D convolution</source>
<translation>2차원 합성곱</translation>
</message>
<message>
<source>A branch on data</source>
<translation>데이터에 따른 분기</translation>
</message>
<message>
<source>A divergent branch</source>
<translation>발산하는 분기</translation>
</message>
<message>
<source>Attention</source>
<translation>어텐션</translation>
</message>
<message>
<source>Blur with a sliding window</source>
<translation>슬라이딩 윈도를 쓴 블러</translation>
</message>
<message>
<source>CUDA kernel: sum by a tree</source>
<translation>CUDA 커널: 트리 방식의 합</translation>
</message>
<message>
<source>CUDA kernel: tiled matrix multiply</source>
<translation>CUDA 커널: 타일링한 행렬 곱셈</translation>
</message>
<message>
<source>CUDA kernel: transpose with bank conflicts</source>
<translation>CUDA 커널: 뱅크 충돌이 있는 전치</translation>
</message>
<message>
<source>Conflict misses and padding</source>
<translation>충돌 미스와 패딩</translation>
</message>
<message>
<source>Depthwise convolution</source>
<translation>깊이별 합성곱</translation>
</message>
<message>
<source>False sharing</source>
<translation>거짓 공유</translation>
</message>
<message>
<source>Five-point stencil</source>
<translation>5점 스텐실</translation>
</message>
<message>
<source>Gauss-Seidel wavefront</source>
<translation>가우스-자이델 웨이브프런트</translation>
</message>
<message>
<source>Histogram</source>
<translation>히스토그램</translation>
</message>
<message>
<source>LU factorisation</source>
<translation>LU 분해</translation>
</message>
<message>
<source>Matrix multiply at the speed of BLAS</source>
<translation>BLAS만큼 빠른 행렬 곱셈</translation>
</message>
<message>
<source>Matrix multiply at the speed of cuBLAS</source>
<translation>cuBLAS만큼 빠른 행렬 곱셈</translation>
</message>
<message>
<source>Matrix multiply in shared memory</source>
<translation>공유 메모리를 쓴 행렬 곱셈</translation>
</message>
<message>
<source>Matrix multiply of bytes</source>
<translation>바이트 행렬 곱셈</translation>
</message>
<message>
<source>Matrix multiply on tensor cores</source>
<translation>텐서 코어를 쓴 행렬 곱셈</translation>
</message>
<message>
<source>Matrix multiply with pointers and a helper</source>
<translation>포인터와 보조 함수를 쓴 행렬 곱셈</translation>
</message>
<message>
<source>Max pooling</source>
<translation>최대 풀링</translation>
</message>
<message>
<source>Naive matrix multiply</source>
<translation>단순한 행렬 곱셈</translation>
</message>
<message>
<source>Particles, array of structs</source>
<translation>입자, 구조체의 배열</translation>
</message>
<message>
<source>Particles, struct of arrays</source>
<translation>입자, 배열의 구조체</translation>
</message>
<message>
<source>Row-stationary convolution</source>
<translation>행 고정 합성곱</translation>
</message>
<message>
<source>Strided convolution</source>
<translation>스트라이드 합성곱</translation>
</message>
<message>
<source>Systolic matrix multiply</source>
<translation>시스톨릭 행렬 곱셈</translation>
</message>
<message>
<source>Tiled matrix multiply</source>
<translation>타일링한 행렬 곱셈</translation>
</message>
<message>
<source>Time-tiled Jacobi</source>
<translation>시간 타일링한 야코비</translation>
</message>
<message>
<source>Transpose</source>
<translation>전치</translation>
</message>
<message>
<source>Transpose on a GPU</source>
<translation>GPU에서의 전치</translation>
</message>
<message>
<source>Transpose through shared memory</source>
<translation>공유 메모리를 거치는 전치</translation>
</message>
<message>
<source>Vector times matrix</source>
<translation>벡터와 행렬의 곱</translation>
</message>
<message>
<source>Weight-stationary matrix multiply</source>
<translation>가중치 고정 행렬 곱셈</translation>
</message>
<message>
<source>Weights in constant memory</source>
<translation>상수 메모리의 가중치</translation>
</message>
</context>
</TS>
