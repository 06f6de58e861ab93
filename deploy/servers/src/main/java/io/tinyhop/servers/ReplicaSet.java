package io.tinyhop.servers;

import com.mongodb.MongoException;
import com.mongodb.MongoSecurityException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import java.util.List;
import org.bson.Document;

/** Turns a lone mongod into a replica set. */
public final class ReplicaSet {
  public static final String NAME = "tinyhop";

  static final String USER = "tinyhop";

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
        var members = List.of(new Document("_id", 0).append("host", member));
        admin.runCommand(
            new Document("replSetInitiate", new Document("_id", NAME).append("members", members)));
      }
      return hello.getBoolean("isWritablePrimary", false);
    } catch (MongoException stillStarting) {
      return false;
    }
  }

  /** The same for a server whose members' key is the password, which the user is given too. */
  static boolean ensurePrimaryAndUser(String url, String member, String password) {
    try (MongoClient client = MongoClients.create(url + "&timeoutMS=5000")) {
      return client
          .getDatabase("admin")
          .runCommand(new Document("hello", 1))
          .getBoolean("isWritablePrimary", false);
    } catch (MongoSecurityException noSuchUserYet) {
      // A member may do anything, whatever users there are.
      String asMember = url.replace("//" + USER + ":", "//__system:") + "&authSource=local";
      return ensurePrimary(asMember, member) && setUser(asMember, password);
    } catch (MongoException stillStarting) {
      return false;
    }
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
