package io.tinyhop.bench;

import io.tinyhop.servers.Toolchain;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** A self-signed certificate with a P-256 key, as the automatic ones have. */
record Certificate(Path chain, Path key) {
  static Certificate writeInto(Path folder) throws IOException, InterruptedException {
    var made = new Certificate(folder.resolve("chain.pem"), folder.resolve("key.pem"));
    Process openssl =
        new ProcessBuilder(
                Toolchain.program("openssl").toString(),
                "req",
                "-x509",
                "-newkey",
                "ec",
                "-pkeyopt",
                "ec_paramgen_curve:P-256",
                "-noenc",
                "-days",
                "1",
                "-subj",
                "/CN=" + TlsVisits.HOST,
                "-keyout",
                made.key.toString(),
                "-out",
                made.chain.toString())
            .redirectErrorStream(true)
            .start();
    String output = openssl.inputReader(StandardCharsets.UTF_8).readAllAsString();
    if (openssl.waitFor() != 0) {
      throw new IOException("openssl failed: " + output);
    }
    return made;
  }
}
