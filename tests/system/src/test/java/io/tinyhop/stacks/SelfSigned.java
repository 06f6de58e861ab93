package io.tinyhop.stacks;

import io.tinyhop.servers.Toolchain;
import java.nio.file.Path;
import java.util.Map;

/** A certificate for one IP address, good for a day. */
public final class SelfSigned {
  private SelfSigned() {}

  public static void write(String name, String address, Path key, Path certificate) {
    Commands.run(
        Map.of(),
        Toolchain.program("openssl").toString(),
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-noenc",
        "-days",
        "1",
        "-subj",
        "/CN=" + name,
        "-addext",
        "subjectAltName=IP:" + address,
        "-keyout",
        key.toString(),
        "-out",
        certificate.toString());
  }
}
