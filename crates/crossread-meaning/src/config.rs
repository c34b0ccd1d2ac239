//! A model's `config.json`, narrowed to the variants that the encoder implements.
//!
//! Anything else is refused here, since a wrong variant would load and give wrong scores.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use crate::Error;

/// The longest input in tokens, whatever a model allows.
const MOST_TOKENS: usize = 512;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Family {
    #[serde(rename = "bert")]
    Bert,
    #[serde(rename = "roberta")]
    Roberta,
    #[serde(rename = "deberta-v2")]
    Deberta,
}

#[derive(Debug, Deserialize)]
pub struct Config {
    #[serde(rename = "model_type")]
    pub family: Family,
    #[serde(rename = "hidden_size")]
    pub width: usize,
    #[serde(rename = "intermediate_size")]
    pub inner_width: usize,
    #[serde(rename = "num_attention_heads")]
    pub heads: usize,
    #[serde(rename = "num_hidden_layers")]
    pub layers: usize,
    pub layer_norm_eps: f32,
    pub max_position_embeddings: usize,
    #[serde(default)]
    pub position_buckets: i64,
    #[serde(default)]
    pub id2label: BTreeMap<String, String>,
    #[serde(flatten)]
    rest: BTreeMap<String, Value>,
}

impl Config {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let text = std::fs::read(path).map_err(|cause| Error::file(path, cause))?;
        let json = serde_json::from_slice(&text).map_err(|cause| Error::damaged(path, format!("not JSON: {cause}")))?;
        let config: Self = serde_json::from_value(json)
            .map_err(|cause| Error::file(path, format!("not a BERT, RoBERTa or DeBERTa-v3 model: {cause}")))?;
        match config.unsupported() {
            Some(key) => Err(Error::file(path, format!("this model's setting of {key} is not supported"))),
            None => Ok(config),
        }
    }

    /// RoBERTa numbers its positions from after the padding token's.
    pub fn first_position(&self) -> usize {
        if self.family == Family::Roberta { 2 } else { 0 }
    }

    pub fn most_tokens(&self) -> usize {
        (self.max_position_embeddings - self.first_position()).min(MOST_TOKENS)
    }

    fn unsupported(&self) -> Option<&'static str> {
        let is = |key: &str, wanted: Value| self.rest.get(key) == Some(&wanted);
        let absent_or = |key: &str, wanted: Value| !self.rest.contains_key(key) || is(key, wanted);
        let mut needs = vec![
            ("num_attention_heads", self.heads > 0 && self.width > 0 && self.width.is_multiple_of(self.heads)),
            ("num_hidden_layers", (1..=96).contains(&self.layers)),
            ("intermediate_size", self.inner_width > 0),
            ("max_position_embeddings", self.max_position_embeddings >= 64),
            ("hidden_act", absent_or("hidden_act", "gelu".into())),
            ("position_embedding_type", absent_or("position_embedding_type", "absolute".into())),
        ];
        if self.family == Family::Deberta {
            let kinds = self.rest.get("pos_att_type").map(Value::to_string).unwrap_or_default();
            let buckets = usize::try_from(self.position_buckets).unwrap_or(0);
            needs.extend([
                ("relative_attention", is("relative_attention", true.into())),
                ("share_att_key", is("share_att_key", true.into())),
                ("position_biased_input", is("position_biased_input", false.into())),
                ("norm_rel_ebd", is("norm_rel_ebd", "layer_norm".into())),
                ("pos_att_type", kinds.contains("p2c") && kinds.contains("c2p")),
                ("position_buckets", (2..=self.max_position_embeddings).contains(&buckets)),
                ("max_relative_positions", absent_or("max_relative_positions", (-1).into())),
                ("conv_kernel_size", absent_or("conv_kernel_size", 0.into())),
                ("pooler_hidden_act", absent_or("pooler_hidden_act", "gelu".into())),
            ]);
        }
        needs.into_iter().find(|&(_, met)| !met).map(|(key, _)| key)
    }
}
