package io.tinyhop.clicklog;

/** All that is kept of whoever clicked. The referrer is a host name. */
public record Visitor(
    boolean bot, String referrer, String country, String browser, String system, String device) {}
