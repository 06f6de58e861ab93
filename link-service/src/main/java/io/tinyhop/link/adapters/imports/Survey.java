package io.tinyhop.link.adapters.imports;

import io.tinyhop.link.adapters.imports.cells.Cells;
import io.tinyhop.link.adapters.imports.cells.DateOrder;
import io.tinyhop.link.adapters.imports.cells.DateSurvey;
import io.tinyhop.link.adapters.imports.cells.ShortAddress;
import io.tinyhop.link.adapters.imports.read.Column;
import io.tinyhop.link.adapters.imports.read.Meanings;
import io.tinyhop.link.adapters.imports.read.Questions;
import io.tinyhop.link.adapters.imports.read.Row;
import io.tinyhop.link.adapters.imports.read.UnreadableFileException;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.fields.LabelRules;
import io.tinyhop.service.problems.Problem;
import java.time.ZoneOffset;
import java.util.function.Consumer;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * The first reading of a file, which writes nothing: how much it holds, and what has to be asked.
 */
final class Survey implements Consumer<Row> {
  private static final int SAMPLED_ROWS = 200;

  private final LinkAddresses addresses;
  private final ImportOptions options;
  private final Meanings meanings;
  private final Questions questions = new Questions();
  private final DateSurvey dates = new DateSurvey();
  private long rows;
  private long links;
  private long codes;
  private @Nullable String unknownHost;

  Survey(LinkAddresses addresses, ImportOptions options, Meanings meanings) {
    this.addresses = addresses;
    this.options = options;
    this.meanings = meanings;
  }

  @Override
  public void accept(Row row) {
    if (row.kind() == Row.Kind.VISIT) {
      dates.accept(row);
      return;
    }
    rows++;
    if (row.kind() == Row.Kind.LINK) {
      dates.accept(row);
      if (links++ < SAMPLED_ROWS) {
        meanings.sample(row);
      }
      noteAddresses(new Cells(row, DateOrder.DMY, ZoneOffset.UTC));
    }
  }

  private void noteAddresses(Cells cells) {
    try {
      for (ShortAddress address : ShortAddress.allOf(cells)) {
        codes++;
        if (unknownHost == null && addresses.knownDomain(address.host()).isEmpty()) {
          unknownHost = LabelRules.cut(address.host(), 100);
        }
      }
    } catch (Problem rejectedLater) {
      codes++;
    }
  }

  /** Asks what is left to ask, and throws for what no answer would mend. */
  DateOrder conclude(ObjectId owner) {
    DateOrder order = options.dateOrder().orElseGet(() -> dates.order(questions));
    if (unknownHost != null && options.domain().isEmpty()) {
      questions.ask(
          "domain",
          "The domain "
              + unknownHost
              + " is not set up here. An admin can add it, so that its printed links go on working. Or which domain is to take its links? They are public there, unless you make them private.",
          addresses.hostsOpenTo(owner));
    }
    if (questions.all().isEmpty()) {
      meanings.requireChosenOnes();
      if (links > 0 && !meanings.include(Column.URL)) {
        throw new UnreadableFileException(
            0, "No column holds the destinations. Say which does, as in column.NAME=url.");
      } else if (links > 0 && options.keepsOwners() && !meanings.include(Column.OWNER)) {
        throw new UnreadableFileException(
            0,
            "No column names the links' owners. Say which does, as in column.NAME=owner, or leave out owners=keep.");
      }
    }
    return order;
  }

  Questions questions() {
    return questions;
  }

  long rows() {
    return rows;
  }

  long codes() {
    return codes;
  }
}
