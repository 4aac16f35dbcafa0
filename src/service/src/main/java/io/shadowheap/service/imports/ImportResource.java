package io.shadowheap.service.imports;

import io.shadowheap.events.frame.CorruptFrameException;
import io.shadowheap.events.frame.FrameFile;
import io.shadowheap.formats.ReadOptions;
import io.shadowheap.service.history.Run;
import io.shadowheap.service.http.Problem;
import io.shadowheap.service.ingest.MemoryBudget;
import io.smallrye.reactive.messaging.MutinyEmitter;
import io.smallrye.reactive.messaging.kafka.Record;
import io.vertx.core.http.HttpServerResponse;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestResponse;
import org.jboss.resteasy.reactive.multipart.FileUpload;

/** Takes a file as the body, files as a form, or frames. Answers with the run once it is processed. */
@Path("imports")
public class ImportResource {
    private final Imports imports;
    private final MemoryBudget memory;
    private final MutinyEmitter<Record<String, byte[]>> topic;
    private final java.nio.file.Path uploadsDirectory;

    ImportResource(
            Imports imports,
            MemoryBudget memory,
            @Channel("imported-frames") MutinyEmitter<Record<String, byte[]>> topic,
            @ConfigProperty(name = "shadowheap.uploads") java.nio.file.Path uploadsDirectory) {
        this.imports = imports;
        this.memory = memory;
        this.topic = topic;
        this.uploadsDirectory = uploadsDirectory;
    }

    @POST
    @Consumes(MediaType.WILDCARD)
    public RestResponse<Run> file(@BeanParam ImportParameters parameters, InputStream body) throws IOException {
        ReadOptions options = parameters.options();
        try (var uploads = new Uploads(uploadsDirectory)) {
            uploads.copy(body, "upload");
            return send(uploads, options);
        }
    }

    @POST
    @Consumes(MediaType.MULTIPART_FORM_DATA)
    public RestResponse<Run> form(
            @BeanParam ImportParameters parameters, @RestForm(FileUpload.ALL) List<FileUpload> files)
            throws IOException {
        try (var uploads = new Uploads(uploadsDirectory)) {
            for (FileUpload file : files) {
                Files.move(file.uploadedFile(), uploads.add(file.fileName()));
            }
            return send(uploads, parameters.options());
        }
    }

    @POST
    @Consumes(FileImport.FRAMES_TYPE)
    public RestResponse<Run> frames(InputStream body, @Context HttpServerResponse response) throws IOException {
        try (var run = new ImportedRun(imports, topic, response::closed)) {
            for (byte[] frame = FrameFile.read(body); frame != null; frame = FrameFile.read(body)) {
                run.send(frame);
            }
            return created(run.finish());
        } catch (RefusedRunException | CorruptFrameException e) {
            // A client that is still writing would see a broken connection in place of the cause.
            body.transferTo(OutputStream.nullOutputStream());
            throw Problem.badRequest(String.valueOf(e.getMessage()));
        }
    }

    private RestResponse<Run> send(Uploads uploads, ReadOptions options) {
        try (var run = new ImportedRun(imports, topic, () -> false)) {
            return created(FileImport.send(uploads.paths(), options.withMemory(memory.freeBytes()), run));
        }
    }

    private static RestResponse<Run> created(Run run) {
        return RestResponse.ResponseBuilder.<Run>created(URI.create("runs/" + run.id))
                .entity(run)
                .build();
    }
}
