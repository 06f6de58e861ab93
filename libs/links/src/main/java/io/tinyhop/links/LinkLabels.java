package io.tinyhop.links;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an owner finds a link by. No visitor sees it.
 *
 * @param crawlable only kept, for Shlink's clients. Absent is false
 */
@RecordBuilder
public record LinkLabels(
    @Nullable String title, List<String> tags, @Nullable Boolean crawlable, @Nullable String note)
    implements LinkLabelsBuilder.With {
  public static final int LONGEST_TAG = 100;
  public static final LinkLabels NONE = new LinkLabels(null, List.of());

  public LinkLabels(@Nullable String title, List<String> tags) {
    this(title, tags, null, null);
  }

  public boolean isCrawlable() {
    return crawlable != null;
  }
}
