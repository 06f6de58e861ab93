// Initiates the stack's replica sets, adds the users, and with the overlay, shards the collections.
// Swarm runs this with mongosh until it succeeds, so every step may fail or be repeated.
const read = (file) => require("fs").readFileSync(file, "utf8").trim();
const secret = (name) => read(`${process.env.MONGODB_SECRETS}/${name}`);

// A set is written as name/host:port,host:port.
const dataSets = process.env.MONGODB_SETS.split(" ");
const configSet = process.env.MONGODB_CONFIG_SET;

// A new set has no user yet, so this signs in as its members do, with their key.
function adminAsMember(url) {
  const connection = new Mongo(url);
  connection.getDB("local").auth("__system", secret("mongodb_key"));
  return connection.getDB("admin");
}

function addUser(admin, user, password, role) {
  if (!admin.getUser(user)) admin.createUser({ user, pwd: secret(password), roles: [role] });
}

function prepare(set) {
  const [name, hosts] = set.split("/");
  const members = hosts.split(",").map((host, _id) => ({ _id, host }));
  const first = adminAsMember(`mongodb://${members[0].host}/?directConnection=true`);
  if (!first.hello().setName) {
    first.runCommand({ replSetInitiate: { _id: name, configsvr: set === configSet, members } });
  }

  // Connecting to the set waits for its primary.
  const primary = adminAsMember(`mongodb://${hosts}/?replicaSet=${name}`);
  addUser(primary, "root", "mongodb_root_password", { role: "root", db: "admin" });
  // The services' user belongs where they sign in: a cluster keeps users on its config servers.
  if (set === (configSet ?? dataSets[0])) {
    addUser(primary, "tinyhop", "mongodb_password", { role: "readWrite", db: "tinyhop" });
  }
}

function shardCollections() {
  const admin = new Mongo(`mongodb://${process.env.MONGODB_ROUTERS}/`).getDB("admin");
  admin.auth("root", secret("mongodb_root_password"));
  for (const set of dataSets) admin.runCommand({ addShard: set });

  for (const [collection, key] of Object.entries(JSON.parse(read(process.env.MONGODB_SHARD_KEYS)))) {
    // A collection that already holds documents cannot be sharded without this index.
    admin.getSiblingDB("tinyhop").getCollection(collection).createIndex(key, {}, "majority");
    admin.runCommand({ shardCollection: `tinyhop.${collection}`, key });
  }
}

if (configSet) prepare(configSet);
for (const set of dataSets) prepare(set);
if (configSet) shardCollections();
