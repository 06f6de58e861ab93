package io.tinyhop.stacks;

import io.tinyhop.servers.Toolchain;
import java.nio.file.Path;
import java.util.Map;

/** A certificate for one IP address, good for a day. Its key is P-256, as automatic ones are. */
public record SelfSigned(Path key, Path certificate) {
  public static SelfSigned write(String name, String address, Path key, Path certificate) {
    Commands.run(
        Map.of(),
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
        "/CN=" + name,
        "-addext",
        "subjectAltName=IP:" + address,
        "-keyout",
        key.toString(),
        "-out",
        certificate.toString());
    return new SelfSigned(key, certificate);
  }
}
