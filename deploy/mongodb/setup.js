// Initiates the stack's replica set and adds the services' user. Swarm runs this with mongosh
// until it succeeds, so every step may fail or be repeated.
const secret = (name) => require("fs").readFileSync(`/run/secrets/${name}`, "utf8").trim();
const members = process.env.MONGODB_MEMBERS.split(" ");

const signIn = (url) => {
  const admin = new Mongo(url).getDB("admin");
  admin.auth("root", secret("mongodb_root_password"));
  return admin;
};

const first = signIn(`mongodb://${members[0]}/?directConnection=true`);
if (!first.hello().setName) {
  first.runCommand({
    replSetInitiate: { _id: "tinyhop", members: members.map((host, _id) => ({ _id, host })) },
  });
}

// Connecting to the set waits for its primary.
const primary = signIn(`mongodb://${members.join(",")}/?replicaSet=tinyhop`);
if (!primary.getUser("tinyhop")) {
  primary.createUser({
    user: "tinyhop",
    pwd: secret("mongodb_password"),
    roles: [{ role: "readWrite", db: "tinyhop" }],
  });
}
