package io.shadowheap.engine.whatif;

import static io.shadowheap.engine.whatif.NaiveJvm.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmDescribed;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class WhatIfTest {
    enum Lifetimes {
        REQUESTS(random -> random.nextInt(10) == 0 ? -10 * Math.log(random.nextDouble()) : 0),
        REPLACED_AT_RANDOM(random -> random.nextInt(100) == 0 ? -1000 * Math.log(random.nextDouble()) : 0),
        QUEUE_THAT_OUTLASTS_PROMOTION(random -> random.nextInt(100) < 9 ? 260 : 0),
        QUEUE_THAT_OVERFLOWS(random -> random.nextInt(100) < 20 ? 200 : 0),
        KEPT(random -> random.nextInt(100) < 8 ? 1e9 : 0);

        final ToDoubleFunction<Random> draw;

        Lifetimes(ToDoubleFunction<Random> draw) {
            this.draw = draw;
        }

        NaiveJvm run(long youngMb) {
            return new NaiveJvm(youngMb, draw);
        }
    }

    @ParameterizedTest
    @EnumSource
    void predictsWhatACollectorOfSingleObjectsDoes(Lifetimes lifetimes) {
        Evidence evidence = lifetimes.run(96).evidence(true);
        for (long young : new long[] {24, 48, 96, 192, 384}) {
            NaiveJvm real = lifetimes.run(young);
            Answer answer = WhatIf.answer(evidence, ask("young", young + "m"));
            String what = "young " + young;
            assertThat(answer.youngCollections()).as(what).isCloseTo(real.collections.size(), withinPercentage(5));
            assertThat(answer.copiedBytes()).as(what).isCloseTo(real.copiedBytes, withinPercentage(25));
            assertThat(real.copiedBytes)
                    .as(what)
                    .isBetween(answer.low().copiedBytes(), answer.high().copiedBytes());
            assertThat(real.pauseMillis)
                    .as(what)
                    .isBetween(answer.low().pauseMillis(), answer.high().pauseMillis());
        }
    }

    @Test
    void withoutWalksItAnswersForSmallerSizesAndRefusesLarger() {
        Evidence evidence = Lifetimes.QUEUE_THAT_OUTLASTS_PROMOTION.run(96).evidence(false);
        assertThat(WhatIf.answer(evidence, ask("young", "48m")).copiedBytes())
                .isCloseTo(Lifetimes.QUEUE_THAT_OUTLASTS_PROMOTION.run(48).copiedBytes, withinPercentage(5));
        assertRefused(evidence, ask("young", "384m"), "after promotion", "with the agent");
    }

    @Test
    void aPauseGoalSizesTheYoungGeneration() {
        Answer answer = WhatIf.answer(Lifetimes.KEPT.run(96).evidence(true), ask("pauseGoal", "50"));
        assertThat(answer.settings().youngBytes()).isNull();
        assertThat(answer.observedSettings().youngBytes()).isEqualTo(96 * MB);
        assertThat(answer.pauseMillis() / answer.youngCollections()).isBetween(35.0, 50.0);
    }

    @ParameterizedTest
    @CsvSource({"96, -Xmx4g,", "205, -Xmn205m, 205", "205, ,", "205, -XX:G1NewSizePercent=5,"})
    void theFlagsTellAFixedYoungSizeFromASteadyOne(long youngMb, String flag, Long fixedMb) {
        Evidence all = Lifetimes.REQUESTS.run(youngMb).evidence(true);
        var jvm = new JvmDescribed(
                "17", 17, "G1", NaiveJvm.HEAP, MB, 200.0, 15, 8, flag == null ? List.of() : List.of(flag));

        assertThat(WhatIf.answer(with(all, jvm, all.collections(), false), Question.AS_IT_IS)
                        .observedSettings()
                        .youngBytes())
                .isEqualTo(fixedMb == null ? null : fixedMb * MB);
    }

    @Test
    void aLowerTenuringLimitCopiesLessAndPromotesMore() {
        Evidence evidence = Lifetimes.REPLACED_AT_RANDOM.run(96).evidence(true);
        Answer usual = WhatIf.answer(evidence, Question.AS_IT_IS);
        Answer early = WhatIf.answer(evidence, ask("tenuring", "1"));
        assertThat(early.copiedBytes()).isLessThan(usual.copiedBytes() / 2);
        assertThat(early.promotedBytes()).isGreaterThan(usual.promotedBytes() * 3 / 2);
    }

    @Test
    void markingsFollowWhatIsPromoted() {
        NaiveJvm jvm = Lifetimes.QUEUE_THAT_OUTLASTS_PROMOTION.run(96);
        Answer answer = WhatIf.answer(
                jvm.evidence(true), Question.parse(Map.of("heap", "500m", "markingThreshold", "20%")::get));
        assertThat(answer.markings()).isBetween(jvm.promotedBytes / (130 * MB), jvm.promotedBytes / (60 * MB));
        assertThat(answer.fullCollectionRisk()).isEqualTo("low");
        Answer late = WhatIf.answer(
                jvm.evidence(true), Question.parse(Map.of("heap", "200m", "markingThreshold", "99")::get));
        assertThat(late.fullCollectionRisk()).isEqualTo("likely");
    }

    @Test
    void theAdvisedHeapHoldsItsGoalsAndAHalfOfItDoesNot() {
        Evidence evidence = Lifetimes.QUEUE_THAT_OUTLASTS_PROMOTION.run(96).evidence(true);
        List<Answer.Advice> advice =
                WhatIf.answer(evidence, ask("overhead", "10")).advice();
        assertThat(advice).extracting(Answer.Advice::kind).containsExactly("heap", "early-promotion");
        assertThat(advice.get(0).flags()).as(advice.get(0).message()).isNotEmpty();
        long heapMb = Long.parseLong(advice.get(0).flags().get(1).replaceAll("\\D", ""));
        assertThat(overhead(Lifetimes.QUEUE_THAT_OUTLASTS_PROMOTION.run(heapMb * 6 / 10)))
                .isLessThan(0.1);
        assertThat(overhead(Lifetimes.QUEUE_THAT_OUTLASTS_PROMOTION.run(heapMb * 2 / 10)))
                .isGreaterThan(0.1);
    }

    @Test
    void pointsOutOverflow() {
        assertThat(WhatIf.answer(Lifetimes.QUEUE_THAT_OVERFLOWS.run(96).evidence(true), Question.AS_IT_IS)
                        .advice())
                .extracting(Answer.Advice::kind)
                .contains("survivor-overflow");
        assertThat(WhatIf.answer(Lifetimes.REQUESTS.run(96).evidence(true), Question.AS_IT_IS)
                        .advice())
                .extracting(Answer.Advice::kind)
                .containsExactly("heap");
    }

    @Test
    void refusesWhatTheRunCannotTell() {
        Evidence all = Lifetimes.KEPT.run(96).evidence(true);
        var parallel = new JvmDescribed("17", 17, "Parallel", NaiveJvm.HEAP, null, null, 15, 8, List.of());
        assertRefused(with(all, parallel, all.collections(), false), Question.AS_IT_IS, "ran Parallel", "UseG1GC");
        assertRefused(
                with(all, all.jvm(), all.collections().subList(0, 9), false), Question.AS_IT_IS, "9 young collections");
        assertRefused(with(all, all.jvm(), all.collections(), true), ask("heap", "8g"), "keeps growing");
        assertRefused(all, ask("heap", "512m"), "was live");
        assertRefused(all, ask("young", "8g"), "does not fit");
        assertThat(WhatIf.answer(with(all, all.jvm(), all.collections(), true), Question.AS_IT_IS)
                        .advice()
                        .get(0)
                        .flags())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "young, 256, with its unit",
        "heap, lots, is not a size",
        "pauseGoal, 0, from 1",
        "pauseGoal, 2s, milliseconds",
        "tenuring, 16, from 0 to 15",
        "markingThreshold, -1, percentage",
        "overhead, '2,5', such as 2.5"
    })
    void namesWhatIsWrongWithAQuestion(String name, String text, String cause) {
        assertThatThrownBy(() -> ask(name, text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(cause);
    }

    private static double overhead(NaiveJvm jvm) {
        return jvm.pauseMillis
                * 1000
                / jvm.collections.get(jvm.collections.size() - 1).startMicros();
    }

    private static Question ask(String name, String text) {
        return Question.parse(Map.of(name, text)::get);
    }

    private static Evidence with(Evidence all, JvmDescribed jvm, List<JvmCollection> collections, boolean leaking) {
        return new Evidence(jvm, collections, all.walks(), all.markings(), List.of(), List.of(), List.of(), leaking);
    }

    private static void assertRefused(Evidence evidence, Question question, String... words) {
        assertThatThrownBy(() -> WhatIf.answer(evidence, question))
                .isInstanceOf(Refusal.class)
                .hasMessageContainingAll(words);
    }
}
