package io.tinyhop.client;

/** A signed-in account, whose {@code client} sends its token. */
public record Account(String id, String username, String password, String token, Client client) {}
