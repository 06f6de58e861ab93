package io.tinyhop.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;

/** Sends files to be imported, as one caller. */
public record Imports(Client caller) {
  private static final Duration PATIENCE = Duration.ofMinutes(15);

  /** Returns the address of the report. {@code query} is empty, or starts with a question mark. */
  public String start(String query, BodyPublisher file) {
    return "/api/imports/"
        + caller.send("POST", "/api/imports" + query, file).expect(202).text("/id");
  }

  public JsonNode report(String address) {
    return caller.get(address).expect(200).json();
  }

  public JsonNode awaitEnd(String address) {
    Instant deadline = Instant.now().plus(PATIENCE);
    for (long pause = 20; Instant.now().isBefore(deadline); pause = Math.min(pause * 2, 500)) {
      JsonNode report = report(address);
      if (!report.required("state").asText().equals("running")) {
        return report;
      }
      LockSupport.parkNanos(Duration.ofMillis(pause).toNanos());
    }
    throw new IllegalStateException("The import is still running: " + report(address));
  }

  public JsonNode run(String query, String file) {
    return awaitEnd(start(query, BodyPublishers.ofString(file)));
  }

  public JsonNode run(String file) {
    return run("", file);
  }
}
