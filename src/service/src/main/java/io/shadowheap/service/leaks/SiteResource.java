package io.shadowheap.service.leaks;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.shadowheap.engine.report.SiteMeasure;
import io.shadowheap.engine.report.SiteStats;
import io.shadowheap.service.history.RunPath;
import io.shadowheap.service.history.SiteTotals;
import io.shadowheap.service.http.Problem;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.List;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Where objects are allocated, and how long they live. */
@Path("runs")
public class SiteResource {

    /** @param allocatedBytesPerSecond over the run so far */
    public record Site(
            @JsonUnwrapped SiteStats totals, @Nullable Double allocatedBytesPerSecond) {}

    /** Which bytes count: allocated, live, or those that survived so many young collections. */
    public static class Measure {
        @RestQuery
        @DefaultValue("allocated")
        String by = "";

        @RestQuery
        @Nullable
        String survived;

        SiteMeasure parse() {
            if (survived != null) {
                return SiteMeasure.survived((int) Problem.number("survived", survived, 1, SiteMeasure.MAX_SURVIVED));
            }
            return switch (by) {
                case "allocated" -> SiteMeasure.ALLOCATED;
                case "live" -> SiteMeasure.LIVE;
                default -> throw Problem.badRequest("by must be allocated or live, not \"" + by + "\"");
            };
        }
    }

    @GET
    @Path("{run}/sites")
    public List<Site> sites(@BeanParam RunPath run, @BeanParam Measure measure) {
        SiteTotals totals = SiteTotals.of(run.find().id);
        return measure.parse().rank(totals.sites()).stream()
                .map(site -> new Site(
                        site,
                        totals.micros() == 0 ? null : Double.valueOf(site.allocatedBytes() * 1e6 / totals.micros())))
                .toList();
    }

    @GET
    @Path("{run}/sites/collapsed")
    @Produces("text/plain;charset=UTF-8")
    public String collapsed(@BeanParam RunPath run, @BeanParam Measure measure) {
        return measure.parse().collapsedStacks(SiteTotals.of(run.find().id).sites());
    }
}
