package io.shadowheap.service.history;

import io.shadowheap.engine.whatif.Answer;
import io.shadowheap.engine.whatif.Question;
import io.shadowheap.engine.whatif.Refusal;
import io.shadowheap.engine.whatif.WhatIf;
import io.shadowheap.service.http.Problem;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** G1 under other settings. */
@Path("runs")
public class WhatIfResource {

    /** The fields put the parameters into the API's description. */
    public static class Asked {
        @RestQuery
        @Nullable
        String young, heap, pauseGoal, tenuring, markingThreshold, overhead;

        @Context
        @SuppressWarnings("NullAway.Init")
        UriInfo uri;

        Question parse() {
            try {
                return Question.parse(uri.getQueryParameters()::getFirst);
            } catch (IllegalArgumentException e) {
                throw Problem.badRequest(String.valueOf(e.getMessage()));
            }
        }
    }

    @GET
    @Path("{run}/whatif")
    public Answer whatIf(@BeanParam RunPath path, @BeanParam Asked asked, @BeanParam TimeRange range) {
        Question question = asked.parse();
        Run run = path.find();
        try {
            return WhatIf.answer(StoredEvidence.of(run, range.in(run)), question);
        } catch (Refusal refusal) {
            throw Problem.unanswerable(String.valueOf(refusal.getMessage()));
        }
    }
}
