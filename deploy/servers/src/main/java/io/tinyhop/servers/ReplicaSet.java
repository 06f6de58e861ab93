package io.tinyhop.servers;

import com.mongodb.MongoCommandException;
import com.mongodb.MongoException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import java.util.List;
import org.bson.Document;

/** Turns a lone mongod into a replica set. */
public final class ReplicaSet {
  public static final String NAME = "tinyhop";

  static final String USER = "tinyhop";

  private static final int ALREADY_INITIATED = 23;

  private ReplicaSet() {}

  public static String url(String host, int port) {
    return "mongodb://" + host + ":" + port + "/?directConnection=true";
  }

  /**
   * Initiates the set if that is still to do, and says whether it takes writes yet.
   *
   * @param member the host and port by which the server knows itself
   */
  public static boolean ensurePrimary(String url, String member) {
    try (MongoClient client = MongoClients.create(url + "&timeoutMS=5000")) {
      MongoDatabase admin = client.getDatabase("admin");
      Document hello = admin.runCommand(new Document("hello", 1));
      if (!hello.containsKey("setName")) {
        configure(admin, member);
      }
      return hello.getBoolean("isWritablePrimary", false);
    } catch (MongoException stillStarting) {
      return false;
    }
  }

  /** A set that has data already, and whose member has moved to another port, is told so. */
  private static void configure(MongoDatabase admin, String member) {
    var members = List.of(new Document("_id", 0).append("host", member));
    try {
      admin.runCommand(
          new Document("replSetInitiate", new Document("_id", NAME).append("members", members)));
    } catch (MongoCommandException e) {
      if (e.getCode() != ALREADY_INITIATED) {
        throw e;
      }
      Document config =
          admin.runCommand(new Document("replSetGetConfig", 1)).get("config", Document.class);
      if (!member.equals(config.getList("members", Document.class).getFirst().getString("host"))) {
        admin.runCommand(
            new Document("replSetReconfig", config.append("members", members))
                .append("force", true));
      }
    }
  }

  /** The same for a server whose members' key is the password, which the user is given too. */
  static boolean ensurePrimaryAndUser(String url, String member, String password) {
    // A member may do anything, whatever users there are.
    String asMember = url.replace("//" + USER + ":", "//__system:") + "&authSource=local";
    return ensurePrimary(asMember, member)
        && (ensurePrimary(url, member) || setUser(asMember, password));
  }

  private static boolean setUser(String url, String password) {
    try (MongoClient client = MongoClients.create(url + "&timeoutMS=5000")) {
      MongoDatabase admin = client.getDatabase("admin");
      boolean isNew =
          admin
              .runCommand(new Document("usersInfo", USER))
              .getList("users", Document.class)
              .isEmpty();
      admin.runCommand(
          new Document(isNew ? "createUser" : "updateUser", USER)
              .append("pwd", password)
              .append("roles", List.of("readWriteAnyDatabase")));
      return true;
    } catch (MongoException stillStarting) {
      return false;
    }
  }
}
